"""Undoing merges and splits, and telling which of the instructor's cells each piece is."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from autograder.grading.master import Master, defined_names
from autograder.grading.submission import Piece

_SHORTEST_KNOWN = 8  # characters; anything shorter could be the student's own line
_LONGEST_PARSED = 100_000
_MOST_FRAGMENTS = 20  # of one cell
_MOST_TRIES = 500  # at joining them, in one notebook


def _may_be_merged(pieces: list[Piece], master: Master) -> list[str]:
    """Code that is in place is left out: a student may well type `check(cost)` in a cell too."""
    present = {piece.text for piece in pieces}
    return [
        text
        for text, (i, *_) in master.by_text.items()
        if master.slots[i].fixed
        and len(text) >= _SHORTEST_KNOWN
        and not (master.slots[i].kind == "code" and text in present)
    ]


def _unmerged(piece: Piece, master: Master, known_texts: list[str]) -> Iterator[Piece]:
    """The piece, cut wherever it holds one of the instructor's cells whole."""
    padded, spans = f"\n{piece.text}\n", []
    for known in () if piece.text in master.by_text else known_texts:
        if known in padded:
            found = islice(re.finditer(f"(?<=\n){re.escape(known)}(?=\n)", padded), _MOST_FRAGMENTS)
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


def _fragments(pieces: list[Piece], head: int) -> list[int]:
    """The positions of the indented pieces that follow a `def`, before the next one."""
    following = range(head + 1, min(head + 1 + _MOST_FRAGMENTS, len(pieces)))
    found = []
    for k in following if defined_names(pieces[head].text) else ():
        if pieces[k].text[0] in " \t)]}":
            found.append(k)
        elif defined_names(pieces[k].text):
            break
    return found


def _rejoined(pieces: list[Piece]) -> list[Piece]:
    """Put together a function that was split across cells."""
    joined, taken, tries = [], set(), 0
    for i, head in enumerate(pieces):
        if i in taken:
            continue
        tails = _fragments(pieces, i)
        while tails and (tries := tries + 1) < _MOST_TRIES:
            tail = "\n".join(pieces[k].text for k in tails)
            # An indented scratch cell is legal in IPython, so one half must need the other.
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


def _slot_of(piece: Piece, master: Master, previous: int, running: set[int]) -> int | None:
    """`running` holds the answers that some code cell defines."""
    claimed, same_text = _by_metadata(piece, master), master.by_text.get(piece.text, [])
    claims_an_answer = claimed is not None and not master.slots[claimed].fixed
    is_instructors = any(master.slots[i].fixed for i in same_text)
    if claimed in same_text or (claims_an_answer and not is_instructors):
        return claimed
    if same_text:
        return next((i for i in same_text if i > previous), same_text[-1])
    # Code in a Markdown cell is only a quotation if the same function is in a code cell too.
    defined = (i for i in master.answers_in(piece.text) if piece.kind == "code" or i not in running)
    return next(defined, claimed)


def identify(sent: list[Piece], master: Master) -> tuple[list[Piece], list[str]]:
    """The pieces with their slots filled in, and notes on what was undone."""
    # An instructor may well try the source notebook itself, hidden tests and all.
    whole = [
        replace(piece, text=master.released[piece.text]) if piece.text in master.released else piece
        for piece in sent
        if piece.text.strip()
    ]
    known = _may_be_merged(whole, master)
    parts = [p for piece in whole for p in _unmerged(piece, master, known) if p.text.strip()]
    pieces, previous, notes = _rejoined(parts), -1, []
    if len(parts) > len(whole):
        notes.append("Cells that had been merged were taken apart.")
    if len(pieces) < len(parts):
        notes.append("A function that was split across cells was put together.")
    code = [p.text for p in pieces if p.kind == "code" and p.text not in master.by_text]
    running = set(master.answers_in("\n".join(code)))
    for piece in pieces:
        piece.slot = _slot_of(piece, master, previous, running)
        previous = previous if piece.slot is None else piece.slot
    return pieces, notes
