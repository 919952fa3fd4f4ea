"""Importing the instructor's own modules from their course folder."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.errors import UserError


def topic(chapter: str) -> str:
    """The name of a chapter's modules: 05_logistic_regression has logistic_regression.py."""
    return chapter.lstrip("0123456789_")


@contextmanager
def importing_from(root: Path) -> Iterator[None]:
    """An error in their code is reported with its place. No `reference` stays behind."""
    sys.path.insert(0, str(root))
    try:
        yield
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise UserError(f"{frame.filename}, line {frame.lineno}: {error!r}.") from error
    finally:
        sys.path.remove(str(root))
        for name in [name for name in sys.modules if name.partition(".")[0] == "reference"]:
            del sys.modules[name]
