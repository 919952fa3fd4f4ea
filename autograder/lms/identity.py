"""What one file name or one row of a sheet says about a student."""

from dataclasses import dataclass, field

from autograder.lms.names import words


@dataclass(frozen=True)
class Identity:
    # By kind. `canvas`, `brightspace`, `login`, `sis`, `email`, `id` (from a plain roster) and
    # `label` (a plain file or folder name) last; kinds made by `within` hold for one chapter.
    keys: dict[str, str] = field(default_factory=dict)
    name: str = ""
    first_name: str = ""
    last_name: str = ""
    handle: str = ""  # what to call their folder if they are new, where not their name

    @property
    def shown(self) -> str:
        return self.name or self.handle or next(iter(self.keys.values()), "")

    @property
    def lms_id(self) -> str:
        kinds = ("canvas", "sis", "login", "id", "brightspace")
        return next((self.keys[kind] for kind in kinds if kind in self.keys), "")

    def updated(self, newer: "Identity") -> "Identity":
        # A file name is a poorer source than a sheet: Canvas runs the words together.
        better = newer.first_name or not self.first_name
        named = newer if better and len(words(newer.name)) >= len(words(self.name)) else self
        return Identity(self.keys | newer.keys, named.name, named.first_name, named.last_name)


def within(chapter: str, platform: str) -> str:
    """The kind of a number that a platform gives out anew for each assignment."""
    return f"{platform}/{chapter}"
