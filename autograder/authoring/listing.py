"""A reference function as notebook text: no annotations, and with its body or another."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from autograder.authoring.declare import Rewrite


@dataclass(frozen=True)
class Listing:
    head: str  # the `def` line and the docstring
    body: str  # not indented

    def text(self, rewrite: Rewrite = str) -> str:
        return f"{self.head}\n{textwrap.indent(rewrite(self.body), '    ')}"


@cache
def listing(function: Callable[..., Any]) -> Listing:
    source = inspect.getsource(function)
    tree = ast.parse(source).body[0]
    if not isinstance(tree, ast.FunctionDef) or not ast.get_docstring(tree):
        raise ValueError(f"{function.__name__} needs a docstring: it is the students' task")
    for node in ast.walk(tree.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    lines, docstring = source.splitlines(), tree.body[0]
    signature = f"def {tree.name}({ast.unparse(tree.args)}):"
    return Listing(
        "\n".join([signature, *lines[docstring.lineno - 1 : docstring.end_lineno]]),
        textwrap.dedent("\n".join(lines[docstring.end_lineno :])).strip("\n"),
    )


def rewritten(function: Callable[..., Any], rewrite: Rewrite) -> dict[str, Any]:
    """A copy of the function's module in which the function has been rewritten."""
    namespace = dict(function.__globals__)
    exec(listing(function).text(rewrite), namespace)
    return namespace
