"""Undoing merges and splits, and telling which of the instructor's cells each piece is."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace

from autograder.grading.master import Master, defined_names
from autograder.grading.submission import Piece

_SHORTEST_KNOWN = 8  # characters; anything shorter could be the student's own line
_LONGEST_PARSED = 100_000
_MOST_FRAGMENTS = 20


def _unmerged(piece: Piece, master: Master) -> Iterator[Piece]:
    """The piece, cut wherever it holds one of the instructor's cells whole."""
    padded, spans = f"\n{piece.text}\n", []
    if piece.text not in master.by_text:
        for known, (i, *_) in master.by_text.items():
            if master.slots[i].fixed and len(known) >= _SHORTEST_KNOWN and known in padded:
                found = re.finditer(f"(?<=\n){re.escape(known)}(?=\n)", padded)
                spans += [(match.start(), -match.end()) for match in found]
    if not spans:
        yield piece
        return
    owner = _by_metadata(piece, master)
    rest = piece if owner is None or not master.slots[owner].fixed else Piece(piece.kind, "")
    position = 0
    for start, end in [
        *((start, -end) for start, end in sorted(spans)),
        (len(padded), len(padded)),
    ]:
        if start >= position:
            yield replace(rest, text=padded[position:start].strip("\n"))
            yield Piece(piece.kind, padded[start:end])
            position = end


def _parses(code: str) -> bool:
    if len(code) > _LONGEST_PARSED:
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(re.sub(r"(?m)^[%!].*", "", code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _rejoined(pieces: list[Piece]) -> list[Piece]:
    """Put together a function that was split across cells."""
    joined, taken = [], set()
    for i, head in enumerate(pieces):
        if i in taken:
            continue
        tails = []
        if head.text.startswith("def ") or "\ndef " in head.text:
            for k in range(i + 1, min(i + 1 + _MOST_FRAGMENTS, len(pieces))):
                if pieces[k].text[0] in " \t)]}":
                    tails.append(k)
                elif defined_names(pieces[k].text):
                    break
        while tails:
            tail = "\n".join(pieces[k].text for k in tails)
            # An indented scratch cell is legal in IPython, so one of the halves must need the other.
            needed = re.search(r"\b(return|raise|yield)\b", tail) or not _parses(head.text)
            if needed and _parses(f"{head.text}\n{tail}"):
                head = replace(head, text=f"{head.text}\n{tail}")
                taken.update(tails)
                break
            tails.pop()
        joined.append(head)
    return joined


def _by_metadata(piece: Piece, master: Master) -> int | None:
    return master.by_grade_id.get(piece.grade_id, master.by_cell_id.get(piece.cell_id))


def _slot_of(piece: Piece, master: Master, previous: int) -> int | None:
    claimed, same_text = _by_metadata(piece, master), master.by_text.get(piece.text, [])
    if claimed in same_text or (
        claimed is not None
        and not master.slots[claimed].fixed
        and not any(master.slots[i].fixed for i in same_text)
    ):
        return claimed
    if same_text:
        return next((i for i in same_text if i > previous), same_text[-1])
    names = (master.by_name[name] for name in defined_names(piece.text) if name in master.by_name)
    return next(names, claimed)


def identify(sent: list[Piece], master: Master) -> tuple[list[Piece], list[str]]:
    """The pieces with their slots filled in, and notes on what was undone."""
    # An instructor may well try the source notebook itself, hidden tests and all.
    released = {slot.solved.strip("\n"): slot.text for slot in master.slots if slot.fixed}
    whole = [
        replace(p, text=released.get(p.text, p.text)) for p in sent if p.text.strip() or p.grade_id
    ]
    parts = [part for piece in whole for part in _unmerged(piece, master) if part.text.strip()]
    pieces, previous = _rejoined(parts), -1
    notes = ["Cells that had been merged were taken apart."] * (len(parts) > len(whole))
    notes += ["A function that was split across cells was put together."] * (
        len(pieces) < len(parts)
    )
    # Code quoted in a note is an answer only if no cell claims to be that answer, or runs as it.
    code = [p for p in pieces if p.kind == "code"]
    answered = {
        master.by_name.get(name)
        for p in code
        if p.text not in master.by_text
        for name in defined_names(p.text)
    }
    for piece in pieces:
        piece.slot = _slot_of(piece, master, previous)
        if (
            piece.kind != "code"
            and piece.slot in answered
            and piece.slot != _by_metadata(piece, master)
        ):
            piece.slot = None
        previous = previous if piece.slot is None else piece.slot
    return pieces, notes
