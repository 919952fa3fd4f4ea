"""Finding the notebooks in whatever a student sent, by their content."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from autograder.cells import FIGURE, OURS
from autograder.errors import Held
from autograder.grading.folders import Files
from autograder.grading.master import Master, defined_names

BOOKKEEPING = ("timestamp.txt", "submission_secret.txt")  # nbgrader's own
_MOST_TEXT = 10_000_000  # outputs and attachments aside
_SETUP = re.compile(r'\ncheck = Checker\("(\w+)"\)')
_OTHER_FORMATS = {b"%PDF": "a PDF", b"PK\3\4": "a zip or Office file", b"<!doctype": "a web page"}
_OTHER_FORMATS |= {b"<html": "a web page"}


@dataclass
class Piece:
    """A student's cell, or a part of one, with every field in a known form."""

    kind: str
    text: str
    grade_id: str = ""
    cell_id: str = ""
    figure: bool = False
    points: Any = None
    attachments: Any = field(default=None, repr=False)
    slot: int | None = None


@dataclass(frozen=True)
class Sent:
    file: str
    chapter: str  # the one that it says it belongs to, if it says
    pieces: list[Piece]


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _string(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    return (
        "".join(part for part in parts if isinstance(part, str)).encode(errors="replace").decode()
    )


def _piece(cell: dict[str, Any]) -> Piece:
    tags = _dig(cell, "metadata", "tags")
    return Piece(
        "code" if cell.get("cell_type") == "code" else "markdown",
        _string(cell.get("source")).replace("\r\n", "\n").strip("\n"),
        _string(_dig(cell, "metadata", "nbgrader", "grade_id")),
        _string(cell.get("id") or _dig(cell, "metadata", "id")),
        isinstance(tags, list) and FIGURE in tags,
        _dig(cell, "metadata", "nbgrader", "points"),
        cell.get("attachments"),
    )


def read_notebook(file: str, content: bytes, most_cells: int) -> Sent:
    """Raises Held with the reason why this is no notebook."""
    start = content[:200].lstrip().lower()
    if not content.strip():
        raise Held(f"{file} is empty")
    for signature, what in _OTHER_FORMATS.items():
        if start.startswith(signature.lower()):
            raise Held(f"{file} is {what}, not a notebook")
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError) as error:
        if re.search(rb"^<{7} ", content, re.MULTILINE):
            raise Held(f"{file} holds merge-conflict markers") from error
        if b'"cells"' in content[:100_000]:
            raise Held(f"{file} is cut short or damaged: {error}") from error
        raise Held(f"{file} is not a notebook") from error
    if not isinstance(cells := _dig(notebook, "cells"), list):
        raise Held(f"{file} is not a notebook of version 4")
    if len(cells) > most_cells:
        raise Held(f"{file} has more than the limit of {most_cells} cells (c.Limits.cells)")
    pieces = [_piece(cell) for cell in cells if isinstance(cell, dict)]
    if sum(len(piece.text) for piece in pieces) > _MOST_TEXT:
        raise Held(f"{file} has more than {_MOST_TEXT:,} characters of code and text")
    named = (m[1] for piece in pieces if (m := _SETUP.search(f"\n{piece.text}")))
    return Sent(file, next(named, _string(_dig(notebook, "metadata", OURS, "chapter"))), pieces)


def _resemblance(sent: Sent, master: Master) -> float:
    """Above 0 if this is the student's copy of `master`; the higher, the surer."""
    if sent.chapter != master.metadata.get(OURS, {}).get("chapter", "") and sent.chapter:
        return 0
    texts = {piece.text for piece in sent.pieces}
    whole = "\n".join(texts)
    fixed = [slot.text for slot in master.slots if slot.role != "answer" and slot.text]
    worded = sum(text in texts or text in whole for text in fixed) / max(1, len(fixed))
    defined = len(master.by_name.keys() & defined_names(whole)) / max(1, len(master.by_name))
    ids = len(master.by_grade_id.keys() & {p.grade_id for p in sent.pieces}) / max(
        1, len(master.by_grade_id)
    )
    named = bool(sent.chapter) or master.name.lower() in sent.file.lower()
    sure = worded >= 0.4 or defined > 0.5 or (named and (defined > 0 or ids >= 0.5))
    return (worded + defined + ids) * sure


def _effort(sent: Sent, master: Master) -> int:
    """How many answers are not the stub."""
    written = [piece for piece in sent.pieces if piece.text not in master.by_text]
    by_id = {master.by_grade_id.get(piece.grade_id) for piece in written}
    by_name = {i for piece in written for i in master.answers_in(piece.text)}
    return len((by_id | by_name) - {None})


def _copy_number(sent: Sent) -> int:
    """Browsers number later downloads: `x (2).ipynb`."""
    return int(found[1]) if (found := re.search(r"\((\d{1,4})\)", sent.file)) else 0


def find_notebooks(
    files: Files, masters: tuple[Master, ...], most_cells: int
) -> tuple[dict[str, Sent], list[str]]:
    """The student's copy of each master that they sent, and notes on the choice."""
    candidates: dict[str, list[Sent]] = {}
    problems, damaged = [], []
    for file, content in files.items():
        if file in BOOKKEEPING:
            continue
        try:
            sent = read_notebook(file, content, most_cells)
        except Held as problem:
            problems.append(str(problem))
            damaged += [str(problem)] * (".ipynb" in file.lower())
            continue
        score, name = max((_resemblance(sent, master), master.name) for master in masters)
        if score:
            candidates.setdefault(name, []).append(sent)
        else:
            other = f"the notebook of {sent.chapter}" if sent.chapter else "some other notebook"
            problems.append(f"{file} is {other}")
    if not candidates:
        raise Held("; ".join(problems[:3]) or "no file was sent")

    chosen, notes = {}, []
    for master in masters:
        if not (copies := candidates.get(master.name)):
            if damaged:
                raise Held("; ".join(damaged[:3]))
            notes.append(f"{master.name}.ipynb was not sent, so it earns no points.")
            continue
        best = max(copies, key=lambda s: (_effort(s, master), _copy_number(s), -len(s.file)))
        if damaged and not _effort(best, master):  # the work is probably in the damaged file
            raise Held("; ".join(damaged[:3]))
        chosen[master.name] = best
        if len(copies) > 1:
            notes.append(
                f"Of {len(copies)} copies, {best.file} has the most answers and was graded."
            )
        elif best.file != f"{master.name}.ipynb":
            notes.append(f"{best.file} was recognised as {master.name}.ipynb.")
    return chosen, notes + [f"Not graded: {problem}." for problem in damaged[:3]]
