"""An exercise as numbers: inputs, right results, and what each known mistake gives instead."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from labkit.marking.plain import TRUSTED, decode, encode


@dataclass(frozen=True)
class LoopRule:
    """Python-level work must (or must not) grow between `smaller` and the case's own inputs."""

    over: str
    wanted: bool
    smaller: tuple[Any, ...]


@dataclass(frozen=True)
class Case:
    args: tuple[Any, ...]
    expected: Any
    loop: LoopRule | None = None


@dataclass(frozen=True)
class CaseGroup:
    """Cases that earn their points together or not at all."""

    name: str
    points: float
    cases: tuple[Case, ...]
    rtol: float
    atol: float
    accept: str  # where many answers are right: the source of the function that tests one
    facts: dict[str, Any]  # its keyword arguments


@dataclass(frozen=True)
class Fault:
    """How one case went wrong."""

    kind: str  # equal for the same fault, whoever's code made it
    seen: str  # a sentence for the student
    value: Any = None


@dataclass(frozen=True)
class KnownMistake:
    name: str
    advice: str
    faults: dict[int, Fault]  # by the case's position in `Sheet.cases`


@dataclass(frozen=True)
class Sheet:
    name: str
    parameters: tuple[str, ...]
    returns: tuple[str, ...]
    needs: tuple[str, ...]
    groups: tuple[CaseGroup, ...]
    mistakes: tuple[KnownMistake, ...] = ()

    @cached_property
    def cases(self) -> list[tuple[CaseGroup, Case]]:
        return [(group, case) for group in self.groups for case in group.cases]

    @property
    def points(self) -> float:
        return sum(group.points for group in self.groups)


def sheet_to_json(sheet: Sheet) -> dict[str, Any]:
    def case(case: Case) -> list[Any]:
        loop = case.loop and [case.loop.over, case.loop.wanted, encode(case.loop.smaller)]
        return [encode(case.args), encode(case.expected), loop]

    def faults(mistake: KnownMistake) -> list[Any]:
        return [[i, fault.kind, encode(fault.value)] for i, fault in mistake.faults.items()]

    return {field.name: getattr(sheet, field.name) for field in fields(sheet)} | {
        "groups": [
            vars(group) | {"cases": [*map(case, group.cases)], "facts": encode(group.facts)}
            for group in sheet.groups
        ],
        "mistakes": [vars(mistake) | {"faults": faults(mistake)} for mistake in sheet.mistakes],
    }


def sheet_from_json(data: dict[str, Any]) -> Sheet:
    def value(data: Any) -> Any:
        return decode(data, TRUSTED)

    def case(args: Any, expected: Any, loop: Any) -> Case:
        rule = loop and LoopRule(loop[0], loop[1], value(loop[2]))
        return Case(value(args), value(expected), rule)

    def group(data: dict[str, Any]) -> CaseGroup:
        cases = tuple(case(*each) for each in data["cases"])
        return replace(CaseGroup(**data), cases=cases, facts=value(data["facts"]))

    def mistake(data: dict[str, Any]) -> KnownMistake:
        faults = {i: Fault(kind, "", value(result)) for i, kind, result in data["faults"]}
        return KnownMistake(data["name"], data["advice"], faults)

    return Sheet(
        data["name"],
        tuple(data["parameters"]),
        tuple(data["returns"]),
        tuple(data["needs"]),
        tuple(map(group, data["groups"])),
        tuple(map(mistake, data["mistakes"])),
    )
