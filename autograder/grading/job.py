"""Grading one submission, from its files to its result. It touches no shared file or database."""

import re
from contextlib import closing
from dataclasses import dataclass, field

from autograder.errors import Held, UserError
from autograder.grading.autograded import autograded_notebook, summary
from autograder.grading.folders import Files, fingerprint
from autograder.grading.items import items_of, not_sent
from autograder.grading.launchers import launcher_for
from autograder.grading.master import Master
from autograder.grading.plan import Plan
from autograder.grading.repair import Step, repair
from autograder.grading.result import Item, Result
from autograder.grading.run import NotebookRun
from autograder.grading.submission import BOOKKEEPING, Piece, find_notebooks
from autograder.sandbox.session import Session

_PLOTS = re.compile(r"(?m)^[ \t]*(?:from|import) +(?:matplotlib|pylab|seaborn|labkit\.chapters)")
_PICTURE = re.compile(r"(?:[\w-]{1,40}/)?[\w .()-]{1,60}\.(?:png|jpe?g|gif)", re.IGNORECASE)
_HEADROOM = 3  # a right answer may be this many times slower than the instructor's


@dataclass(frozen=True)
class Graded:
    result: Result
    files: Files = field(default_factory=dict)  # for its folder in autograded/


def _run(
    plan: Plan, master: Master, steps: list[Step], files: Files
) -> tuple[NotebookRun, list[Item], float]:
    brief = plan.brief
    given = files | brief.files | {name: files[name] for name in brief.editable if name in files}
    plots = any(step.how != "skip" and _PLOTS.search(step.text) for step in steps)
    with closing(Session(launcher_for(brief.setup, plots), given, brief.limits)) as session:
        run = NotebookRun(plan, master, session)
        run.run(steps)
    sheets = {name: paper.sheet for name, paper in plan.hidden.items()}
    return run, [*items_of(master, steps, run, sheets)], session.longest_step


def grade_files(plan: Plan, files: Files) -> Graded:
    key = fingerprint(files, plan.brief.key)
    try:
        return _grade(plan, files, key)
    except Held as reason:
        return Graded(Result(key, held=str(reason)))
    except (UserError, OSError):  # the machine's trouble, which the next student would meet too
        raise
    except Exception as error:
        return Graded(Result("", held=f"the grader itself failed on it: {error!r}"))


def _beside(files: Files, notebook: str) -> Files:
    """The student's other files, named as the notebook's own code would name them."""
    folder = notebook[: notebook.rfind("/") + 1]
    return {
        name.removeprefix(folder): content
        for name, content in files.items()
        if name.startswith(folder) and name not in (notebook, *BOOKKEEPING)
    }


def _grade(plan: Plan, files: Files, key: str) -> Graded:
    brief = plan.brief
    found, notes = find_notebooks(files, brief.masters, brief.limits.cells)
    out = {name: files[name] for name in BOOKKEEPING if name in files}
    items: list[Item] = []
    for master in brief.masters:
        if master.name not in found:
            items += not_sent(master)
            continue
        steps, repairs = repair(found[master.name].pieces, master)
        beside = _beside(files, found[master.name].file)
        run, own, _ = _run(plan, master, steps, beside)
        items += own
        notes += [f"{master.name}: {note}" if len(brief.masters) > 1 else note for note in repairs]
        # Formgrader serves whatever lies beside the notebook, so only pictures go there.
        out |= {name: content for name, content in beside.items() if _PICTURE.fullmatch(name)}
        out[f"{master.name}.ipynb"] = autograded_notebook(master, steps, run.cells, own, repairs)
    return Graded(Result(key, notes=notes, items=items), out | brief.files)


def rehearse(plan: Plan) -> None:
    """Grade the instructor's own notebooks, so that our fault never becomes a class of zeros."""
    limit = plan.brief.limits.seconds
    for master in plan.brief.masters:
        solved = [Piece(s.kind, s.text if s.fixed else s.solved, s.grade_id) for s in master.slots]
        steps, _ = repair(solved, master)
        try:
            run, items, longest = _run(plan, master, steps, {})
        except Held as reason:
            raise UserError(
                f"Nothing was graded. In your own {master.name}.ipynb, {reason}."
            ) from None
        automatic = [item for item in items if item.kind in ("exercise", "test")]
        if lost := [item for item in automatic if item.points != item.max_points]:
            errors = [
                f"{r.error}: {r.message} {r.line}".strip() for r in run.cells.values() if r.error
            ]
            cause = errors[0] if errors else summary(lost[0]).replace("\n", "; ")
            raise UserError(
                f"Nothing was graded, because your own {master.name}.ipynb does not get full marks "
                f"on `{lost[0].grade_id}`: {cause}"
            )
        if longest * _HEADROOM > limit:
            raise UserError(
                f"Nothing was graded, because a step of your own {master.name}.ipynb takes "
                f"{longest:.1f} s, too near the limit of {limit:g} s for a slower right answer to "
                "pass. Raise c.Limits.seconds in nbgrader_config.py."
            )
