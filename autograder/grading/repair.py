"""Rebuilding a submission: every one of the instructor's cells, in order, with the student's own."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, Literal

from autograder.grading.master import Master, Slot, defined_names
from autograder.grading.pieces import identify
from autograder.grading.submission import Piece

How = Literal["all", "definitions", "test", "skip"]


@dataclass(frozen=True)
class Step:
    """A cell of the rebuilt notebook."""

    kind: str
    text: str
    how: How
    slot: Slot | None = None  # None for a cell that the student added
    unsure: bool = False  # an answer that was not found, but may be among the added cells
    attachments: Any = None


def _in_order(pieces: list[Piece]) -> set[int]:
    """The positions of the longest run of pieces that keeps the instructor's order."""
    ends: list[int] = []  # for each length of run, the lowest slot at which one ends
    runs: list[Any] = []  # and that run, as (position, the run before it)
    for position, piece in enumerate(pieces):
        if piece.slot is not None:
            length = bisect_left(ends, piece.slot)
            ends[length : length + 1] = [piece.slot]
            runs[length : length + 1] = [(position, runs[length - 1] if length else None)]
    positions, run = set(), runs[-1] if runs else None
    while run:
        position, run = run
        positions.add(position)
    return positions


def _own(piece: Piece, how: How = "all") -> Step:
    how = "skip" if piece.kind != "code" else "definitions" if piece.figure else how
    return Step(piece.kind, piece.text, how, attachments=piece.attachments)


def _filled(slot: Slot, piece: Piece | None) -> Step:
    """A slot as it is to be run, holding the student's text if that is theirs to write."""
    if slot.fixed:
        runs: dict[str, How] = {"locked": "all", "test": "test"}
        text = slot.text if slot.exercise else slot.solved
        return Step(slot.kind, text, runs.get(slot.role, "skip"), slot)
    if piece is None:
        return Step(slot.kind, slot.text, "skip", slot)
    # An untouched stub would only overwrite an answer that was typed somewhere else.
    idle = slot.kind != "code" or (slot.exercise and piece.text == slot.text)
    return Step(
        slot.kind, piece.text, "skip" if idle else "all", slot, attachments=piece.attachments
    )


def _additions(piece: Piece, slot: Slot, master: Master, is_copy: bool) -> list[Step]:
    """What to keep of a piece that does not fill its slot itself."""
    if not slot.fixed:
        copy = _own(replace(piece, kind=slot.kind))
        return [copy] if is_copy and piece.text != slot.text else []
    if piece.text == slot.text:
        return [Step("code", slot.solved, "all")] if is_copy and slot.role == "locked" else []
    if piece.text in master.fixed_text:
        return []
    # An edited test could undo what the real one needs; chapters' tests are out of its reach.
    safe = master.exercises or slot.role != "test" or defined_names(piece.text)
    return [_own(piece, "definitions" if safe else "skip")]


def _arrange(pieces: list[Piece], master: Master) -> list[Step]:
    slots, anchors = master.slots, _in_order(pieces)
    filling = {piece.slot: piece for piece in pieces}
    filling |= {pieces[position].slot: pieces[position] for position in anchors}
    steps: list[Step] = []
    upcoming = 0

    def advance(to: int) -> None:
        nonlocal upcoming
        steps.extend(_filled(slots[i], filling.get(i)) for i in range(upcoming, to))
        upcoming = max(upcoming, to)

    for position, piece in enumerate(pieces):
        if piece.slot is None:
            if piece.kind != "code" and len(piece.text) > 20 and piece.text in master.fixed_text:
                continue  # half of a lesson cell that was split
            # A deleted import goes back before the student's own cells; a deleted test, after them.
            while (
                upcoming < len(slots)
                and upcoming not in filling
                and slots[upcoming].role in ("locked", "lesson", "figure")
            ):
                advance(upcoming + 1)
            steps.append(_own(piece))
            continue
        if position in anchors:
            advance(piece.slot)
        steps += _additions(piece, slots[piece.slot], master, filling[piece.slot] is not piece)
        if position in anchors:
            advance(piece.slot + 1)
    advance(len(slots))
    return steps


def _place_written_answers(steps: list[Step], found: set[str]) -> list[str]:
    """Give each answer that a person marks the student's own cells that lie next to its place."""
    notes = []
    for slot in [step.slot for step in steps if step.slot and step.slot.role == "answer"]:
        i = next(i for i, step in enumerate(steps) if step.slot is slot)
        lost = slot.grade_id not in found
        if not slot.by_hand or (slot.kind == "code" and not lost):
            continue
        start, end = i, i + 1
        while start and not steps[start - 1].slot:
            start -= 1
        while end < len(steps) and not steps[end].slot:
            end += 1
        near = [s for s in steps[start:end] if s.kind == slot.kind and s.text != slot.text]
        if near and near != [steps[i]]:
            text = "\n\n".join(dict.fromkeys(step.text for step in near))
            attachments = next((step.attachments for step in near if step.attachments), None)
            answer = Step(slot.kind, text, near[0].how, slot, attachments=attachments)
            others = [s for s in steps[start:end] if s.kind != slot.kind]
            steps[start:end] = [*others, answer]
            notes.append(f"The answer to `{slot.grade_id}` was gathered by position: check it.")
        elif lost and any(not step.slot for step in steps):
            steps[i] = replace(steps[i], unsure=True)
            notes.append(f"The answer to `{slot.grade_id}` was not found: look at the added cells.")
    return notes


def _describe(pieces: list[Piece], master: Master) -> list[str]:
    by_slot: dict[int | None, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_slot[piece.slot].append(piece)
    repairs: dict[str, list[str]] = defaultdict(list)
    for i, slot in enumerate(master.slots):
        if not slot.grade_id:
            continue
        copies = by_slot[i]
        events = {
            "Missing, and put back": not copies,
            "Copied; each test counts once": len(copies) > 1,
            "Changed, and restored": slot.fixed
            and any(p.text != slot.text or p.points not in (None, slot.points, 0) for p in copies),
            "Of the wrong cell type, and changed back": any(p.kind != slot.kind for p in copies),
            "Without their metadata, and recognised by content": copies
            and all(p.grade_id != slot.grade_id for p in copies),
        }
        for event in filter(events.get, events):
            repairs[event].append(f"`{slot.grade_id}`")
    return [
        f"{event}: {', '.join(names[:4])}" + f" and {len(names) - 4} more" * (len(names) > 4) + "."
        for event, names in repairs.items()
    ]


def repair(sent: list[Piece], master: Master) -> tuple[list[Step], list[str]]:
    """The cells to run, and a note for each kind of repair that was needed."""
    pieces, notes = identify(sent, master)
    steps = _arrange(pieces, master)
    found = {master.slots[piece.slot].grade_id for piece in pieces if piece.slot is not None}
    return steps, notes + _describe(pieces, master) + _place_written_answers(steps, found)
