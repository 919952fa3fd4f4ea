"""Reading what a student's process says. It is untrusted: any other form raises ValueError."""

import json
import re
from dataclasses import dataclass
from typing import Any

from labkit.marking.calling import Outcome
from labkit.marking.plain import decode

_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")


@dataclass(frozen=True)
class CellRun:
    shown: tuple[tuple[str, str], ...] = ()  # (kind, content)
    error: str = ""  # the exception's type, or "Stopped"; empty if the cell ran to its end
    message: str = ""
    line: str = ""
    score: float | None = None  # the number that its last expression stands for


def read_reply(message: bytes, token: str) -> dict[str, Any]:
    try:
        reply = json.loads(message)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if not isinstance(reply, dict) or reply.get("token") != token:
        raise ValueError("not a reply to this request")
    return reply


def _text(value: str, most: int) -> str:
    return value[:most].encode(errors="replace").decode()  # JSON can carry half a surrogate pair


def read_cell_run(reply: dict[str, Any], characters: int) -> CellRun:
    match reply:
        case {"shown": list(shown), "error": [] | [str(), str(), str()], "score": None | float()}:
            error = [_text(part, 1000) for part in reply["error"] or ["", "", ""]]
            kept, room = [], characters + 100
            for output in shown[:1000]:
                match output:
                    case ["image/png", str(image)] if _BASE64.fullmatch(image):
                        kept.append(("image/png", image))
                    case ["stdout" | "stderr" | "text/plain" as kind, str(text)]:
                        kept.append((kind, _text(text, max(room, 0))))
                        room -= len(text)
            return CellRun(tuple(kept), error[0], error[1], error[2], reply["score"])
    raise ValueError("not the result of a cell")


def read_outcomes(reply: dict[str, Any], count: int) -> list[Outcome]:
    outcomes = reply.get("outcomes")
    if not isinstance(outcomes, list) or len(outcomes) != count:
        raise ValueError("not one outcome for each case")
    return [_outcome(each) for each in outcomes]


def _outcome(fields: Any) -> Outcome:
    match fields:
        case [value, str(), str(), str(), str(), int(changed), int(growth), str(reads)]:
            error, message, inside, line = (_text(text, 240) for text in fields[1:5])
            value = decode(value, {})
            return Outcome(value, error, message, inside, line, changed, growth, _text(reads, 60))
    raise ValueError("not an outcome")
