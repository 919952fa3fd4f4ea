"""How trouble reaches users: as a sentence, and not as a traceback."""

from collections.abc import Callable

Say = Callable[[str], None]  # shows a notice


class UserError(Exception):
    """Something that the user can put right. The message names the cause and the way out."""


class Held(Exception):
    """A submission cannot be graded. It gets no score, never a 0, and the class goes on."""
