"""Test the hidden tests on mistakes that nobody listed: `python -m scripts.mutate [CHAPTER...] [-v]`.

Each mutant is a reference solution with one small change. One that keeps full marks is tried on 60
cases a group: if it fails there it is a survivor, and otherwise it is taken to change no result.
"""

import ast
import copy
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from autograder.authoring.catalogue import load_catalogue
from autograder.authoring.declare import Exercise, body
from autograder.authoring.listing import listing
from autograder.authoring.record import hidden_sheet, try_out
from autograder.course import open_course
from labkit.marking.sheet import Sheet

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
_PAIRS = [("sum", "mean"), ("max", "min"), ("maximum", "minimum"), ("zeros", "ones")]
_PAIRS += [("argmax", "argmin"), ("exp", "log"), ("any", "all")]
_NAMES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: object) -> ast.AST:
        return type(node)(**(vars(node) | fields))

    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (but(op=other()) for other in _OPERATORS.get(type(op), []))
        case ast.Compare(ops=[op]):
            yield from (but(ops=[other()]) for other in _OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=inner) | ast.Attribute(attr="T", value=inner):
            yield inner
        case ast.Attribute(attr=name) if name in _NAMES:
            yield but(attr=_NAMES[name])
        case ast.Constant(value=bool(value)):
            yield but(value=not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (but(value=other) for other in (value + 1, value - 1))
        case ast.Call(keywords=keywords):
            yield from (but(keywords=[k for k in keywords if k is not gone]) for gone in keywords)
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
        if isinstance(node.op, ast.MatMult):
            yield but(left=ast.Attribute(node.left, "T"))
            yield but(right=ast.Attribute(node.right, "T"))


def mutants(exercise: Exercise) -> list[str]:
    tree = ast.parse(listing(exercise.reference).body)
    # Seeding deepcopy's memo makes it put the change in the node's place.
    changed = [
        copy.deepcopy(tree, {id(node): change})
        for node in ast.walk(tree)
        for change in _changes(node)
    ]
    return sorted({ast.unparse(each) for each in changed})


def _passes(exercise: Exercise, code: str, sheet: Sheet, seconds: float) -> bool:
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return try_out(exercise, body(code), sheet).state == "passed"
    except KeyboardInterrupt:  # an endless loop
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def fates(exercise: Exercise) -> dict[str, str]:
    """Each mutant's code, and whether it was "killed", is "equivalent" or "survived"."""
    hidden = hidden_sheet(exercise)
    fate = dict.fromkeys(mutants(exercise), "killed")
    if unkilled := [code for code in fate if _passes(exercise, code, hidden, 0.5)]:
        wide = hidden_sheet(
            replace(exercise, groups=[replace(g, cases=60) for g in exercise.groups])
        )
        for code in unkilled:
            fate[code] = "equivalent" if _passes(exercise, code, wide, 20) else "survived"
    return fate


def main(*args: str) -> None:
    course, total = open_course(Path.cwd()), Counter[str]()
    for chapter in [arg for arg in args if arg != "-v"] or course.chapters():
        for exercise in load_catalogue(course.root, chapter).exercises.values():
            original = ast.unparse(ast.parse(listing(exercise.reference).body)).splitlines()
            for code, fate in fates(exercise).items():
                total[fate] += 1
                if fate == "survived" or (fate == "equivalent" and "-v" in args):
                    lines = [line.strip() for line in code.splitlines() if line not in original]
                    print(f"{fate}: {chapter} {exercise.name}: {'; '.join(lines)}")
    print(
        f"{total.total()} mutants:",
        *(f"{total[f]} {f}" for f in ("killed", "equivalent", "survived")),
    )
    sys.exit(bool(total["survived"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
