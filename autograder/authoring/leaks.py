"""Looking for answers in what students are given."""

import ast
import re
from collections.abc import Iterable, Iterator

from autograder.authoring.declare import Exercise
from autograder.authoring.listing import listing

_TELLING = 12  # characters; shorter expressions, such as `X.shape[1]`, are anybody's


def _squeezed(code: str) -> str:
    return "".join(code.split())


def _expressions(exercise: Exercise) -> set[str]:
    code = listing(exercise.reference).text()
    statements = ast.Assign | ast.AugAssign | ast.Return
    values = [node.value for node in ast.walk(ast.parse(code)) if isinstance(node, statements)]
    texts = {_squeezed(ast.get_source_segment(code, value) or "") for value in values if value}
    return {text for text in texts if not all(name.isidentifier() for name in text.split(","))}


def leaks(exercises: Iterable[Exercise], texts: dict[str, str]) -> Iterator[str]:
    """A sentence for each text that holds most of a solution."""
    # `def f(a, b)` is not the call `f(a, b)`.
    squeezed = {place: _squeezed(re.sub(r"def \w+", "", text)) for place, text in texts.items()}
    for exercise in exercises:
        expressions = _expressions(exercise)
        for place, text in squeezed.items():
            found = [each for each in expressions if len(each) >= _TELLING and each in text]
            if 2 * len("".join(found)) > len("".join(expressions)):
                yield f"{place} holds the answer to `{exercise.name}`"
