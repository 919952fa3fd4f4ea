"""`autograder init`: a ready course folder, copied from the installed package."""

import shutil
from pathlib import Path

import autograder
from autograder.course import SETTINGS
from autograder.errors import UserError

_IGNORED_BY_GIT = "work submitted autograded feedback reports .autograder gradebook.db*"


def init_course(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} exists and is not an empty folder. Name a new one.")
    package = Path(autograder.__path__[0])
    starter = (
        package / "starter" if (package / "starter").exists() else package.parent
    )  # a checkout
    for name in ("notebooks", "source", "release"):
        skipped = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(
            starter / name, folder / name, ignore=skipped, copy_function=shutil.copyfile
        )
    shutil.copyfile(starter / SETTINGS, folder / SETTINGS)
    (folder / ".gitignore").write_text("".join(f"/{name}\n" for name in _IGNORED_BY_GIT.split()))
