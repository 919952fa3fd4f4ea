"""All that grading a chapter needs, in a form that can be sent to another process or machine."""

import inspect
import pickle
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from autograder.authoring.catalogue import load_catalogue
from autograder.authoring.record import hidden_sheet, visible_sheet
from autograder.errors import UserError
from autograder.grading.brief import Brief
from labkit.marking.calling import trials
from labkit.marking.sheet import Sheet


@dataclass(frozen=True)
class Paper:
    """A sheet, and its cases as they go to the student's process."""

    sheet: Sheet
    trials: bytes  # pickled once, for the whole class


@dataclass(frozen=True)
class Plan:
    brief: Brief
    hidden: dict[str, Paper]
    visible: dict[str, Paper]
    modules: dict[str, str]  # the source of each exercise's reference module

    @cached_property
    def references(self) -> dict[str, Callable[..., Any]]:
        namespaces: dict[str, dict[str, Any]] = {source: {} for source in self.modules.values()}
        for source, namespace in namespaces.items():
            exec(source, namespace)
        return {name: namespaces[source][name] for name, source in self.modules.items()}


def make_plan(root: Path, brief: Brief) -> Plan:
    hidden, visible, modules = {}, {}, {}
    slots = [s for master in brief.masters for s in master.slots if s.exercise and s.role == "test"]
    declared = load_catalogue(root, brief.chapter).exercises if slots else {}
    for slot in slots:
        if (exercise := declared.get(slot.exercise)) is None:
            raise UserError(f"`{slot.exercise}` is no longer declared. Run `autograder build`.")
        try:
            sheets = hidden_sheet(exercise), visible_sheet(exercise)
        except Exception as error:
            raise UserError(f"The exercise `{slot.exercise}` is faulty: {error!r}.") from error
        if sheets[0].points != slot.points:
            raise UserError(
                f"The points for `{slot.exercise}` have changed. Run `autograder build`."
            )
        hidden[slot.exercise], visible[slot.exercise] = (
            Paper(s, pickle.dumps(trials(s))) for s in sheets
        )
        source = Path(inspect.getfile(exercise.reference)).read_text(encoding="utf-8")
        # A course's own modules are not installed, so what one imports from another is put inline.
        modules[slot.exercise] = re.sub(
            r"(?m)^from reference\.(\w+) import (\([^)]*\)|.*)",
            lambda found: (root / "reference" / f"{found[1]}.py").read_text(encoding="utf-8"),
            source,
        )
    return Plan(brief, hidden, visible, modules)
