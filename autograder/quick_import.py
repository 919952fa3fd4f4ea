"""Importing the parts of nbgrader that we use, without two seconds of what we do not."""

import importlib.util
import sys


def trim_nbgrader() -> None:
    """For our own commands only: it changes what this whole process imports."""
    # jsonschema builds a parser for a format that no notebook uses, unless this is missing.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # nbgrader's __init__ does nothing but load its Jupyter server extensions.
    if "nbgrader" not in sys.modules and (spec := importlib.util.find_spec("nbgrader")):
        package = sys.modules["nbgrader"] = importlib.util.module_from_spec(spec)
        vars(package)["__version__"] = importlib.import_module("nbgrader._version").__version__
