"""The rebuilt notebook with its outputs, as formgrader shows it to markers."""

import json
from typing import Any

from autograder import harmless
from autograder.cells import Cell
from autograder.grading.master import Master
from autograder.grading.repair import Step
from autograder.grading.result import Item
from autograder.sandbox.replies import CellRun

_MOST_OUTPUT = 16_000_000  # characters, in the whole notebook


def _output(kind: str, content: str) -> dict[str, Any]:
    if kind in ("stdout", "stderr"):
        return {"output_type": "stream", "name": kind, "text": content}
    return {"output_type": "display_data", "data": {kind: content}, "metadata": {}}


def _outputs(run: CellRun, room: int) -> list[dict[str, Any]]:
    outputs = [_output(*shown) for shown in run.shown] if room > 0 else []
    if run.error:
        lines = [*filter(None, [run.line, f"{run.error}: {run.message}"])]
        outputs.append(
            {"output_type": "error", "ename": run.error, "evalue": run.message, "traceback": lines}
        )
    return outputs


def summary(item: Item) -> str:
    """An exercise's outcome in a few lines of plain text."""
    lines = [f"{item.points:g} of {item.max_points:g} points" + ": not attempted" * item.blank]
    lines += [f"{'✓' if won else '✗'} {name}" for name, _, won in item.groups if not item.blank]
    if found := item.diagnosis:
        lines += [found["seen"], found["mistake"] and f"Likely mistake: {found['mistake']}."]
    return "\n".join(filter(None, [*lines, *item.remarks]))


def _cell(step: Step) -> Cell:
    """Of a student's cell only the text is kept: its metadata would reach the page as well."""
    cell: Cell = {"cell_type": step.kind, "metadata": {}, "source": step.text}
    if step.slot:
        cell["metadata"] = step.slot.cell["metadata"]
    if step.slot and (step.slot.fixed or step.text == step.slot.text):
        cell |= {key: step.slot.cell[key] for key in step.slot.cell.keys() & {"attachments"}}
    elif step.kind != "code":
        cell["source"] = harmless.markdown(step.text)
        cell["attachments"] = harmless.attachments(step.attachments)
    return cell


def autograded_notebook(
    master: Master, steps: list[Step], runs: dict[int, CellRun], items: list[Item], notes: list[str]
) -> bytes:
    judged = {item.grade_id: item for item in items if item.kind == "exercise"}
    cells, room = [], _MOST_OUTPUT
    if notes:
        listed = "".join(f"\n- {harmless.markdown(note)}" for note in notes)
        cells.append({"cell_type": "markdown", "metadata": {}, "source": f"**Repairs**\n{listed}"})
    for position, step in enumerate(steps):
        cells.append(cell := _cell(step))
        if step.kind == "code":
            run = runs.get(position, CellRun())
            if step.slot and step.slot.grade_id in judged:
                run = CellRun((("stdout", summary(judged[step.slot.grade_id])),))
            cell |= {"execution_count": None, "outputs": _outputs(run, room)}
            room -= sum(len(content) for _, content in run.shown)
    numbered = [cell | {"id": f"cell-{i}"} for i, cell in enumerate(cells)]
    notebook = {"cells": numbered, "metadata": master.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook).encode()
