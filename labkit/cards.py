"""What `check` shows. Each card has a plain-text twin for where HTML cannot be shown."""

import re
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from labkit.marking.diagnosis import Diagnosis, group_results
from labkit.marking.judge import Verdict
from labkit.marking.sheet import Sheet

_LOOK = {
    "blank": ("#8a8a8a", "○", "not attempted yet"),
    "passed": ("#009e73", "✓", "passed"),
    "failed": ("#d55e00", "✗", "not right yet"),
}


@dataclass(frozen=True, repr=False)
class Card:
    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def show(card: Card) -> None:
    from IPython.display import display

    display(card)


@cache
def _templates() -> dict[str, Template]:
    text = (Path(__file__).parent / "templates" / "cards.html").read_text(encoding="utf-8")
    found = re.findall(r'<template id="(\w+)">(.*?)</template>', text, re.DOTALL)
    return {name: Template(body.strip()) for name, body in found}


def fill(template: str, **html: object) -> str:
    """One of the templates, filled in with pieces that are already safe HTML."""
    return _templates()[template].substitute(html)


def inline(text: str) -> str:
    """Text as HTML, with `code`, **bold** and *emphasis* marked as in Markdown."""
    pieces = re.split(r"`([^`]+)`", escape(text, quote=False))
    for i, piece in enumerate(pieces):
        if i % 2:
            pieces[i] = f"<code>{piece}</code>"
        else:
            bold = re.sub(r"(?<!\w)\*\*(\S[^*]*)\*\*(?!\w)", r"<b>\1</b>", piece)
            pieces[i] = re.sub(r"(?<![\w*])\*(\w[\w ]*)\*(?![\w*])", r"<em>\1</em>", bold)
    return "".join(pieces)


def _card(state: str, title: str, body: str = "", lines: tuple[str, ...] = ()) -> Card:
    html = fill("card", state=state, colour=_LOOK[state][0], title=inline(title), body=body)
    return Card(html, "\n".join(filter(None, [title, *lines])))


def note(text: str) -> Card:
    return _card("blank", text)


def exercise(sheet: Sheet, verdict: Verdict, diagnosis: Diagnosis | None) -> Card:
    _, icon, words = _LOOK[verdict.state]
    title = f"{icon} `{sheet.name}`: {words}"
    if verdict.state == "blank":
        return note(f"{title}. Replace `raise NotImplementedError()` with your code.")
    title += f" ({verdict.points:g} of {sheet.points:g} point{'s' * (sheet.points != 1)})"
    groups = "".join(
        fill("group", icon="✓" if won else "✗", name=inline(name))
        for name, _, won in group_results(sheet, verdict)
    )
    if diagnosis is None:
        return _card(verdict.state, title, groups)
    lines = (diagnosis.seen, diagnosis.mistake, diagnosis.advice, diagnosis.line)
    return _card(verdict.state, title, groups + diagnosis_html(diagnosis), lines)


def diagnosis_html(diagnosis: Diagnosis) -> str:
    html = fill("seen", seen=inline(diagnosis.seen))
    if diagnosis.mistake:
        html += fill("advice", mistake=inline(diagnosis.mistake), advice=inline(diagnosis.advice))
    inputs = "\n".join(
        f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3))
        for name, text in diagnosis.inputs.items()
    )
    given = _panes({"Your line": diagnosis.line, "Input": inputs})
    return html + given + _panes({"Expected": diagnosis.expected, "Yours": diagnosis.actual})


def _panes(texts: dict[str, str]) -> str:
    filled = [fill("pane", title=title, text=escape(text)) for title, text in texts.items() if text]
    return fill("panes", panes="".join(filled)) if filled else ""


def score(rows: list[tuple[Sheet, Verdict]]) -> Card:
    points = sum(verdict.points for _, verdict in rows)
    most = sum(sheet.points for sheet, _ in rows)
    cells = [
        {
            "icon": _LOOK[verdict.state][1],
            "name": sheet.name,
            "words": _LOOK[verdict.state][2],
            "points": f"{verdict.points:g} / {sheet.points:g}",
        }
        for sheet, verdict in rows
    ]
    return _card(
        "passed" if points == most else "blank",
        f"Score so far: {points:g} of {most:g} automatic points",
        fill("table", rows="".join(fill("row", **row) for row in cells)),
        tuple(" ".join(row.values()) for row in cells),
    )
