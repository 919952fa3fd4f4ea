"""Students' text, made safe for formgrader, which puts Markdown and names into its pages raw."""

import re
from typing import Any

_IMAGES = ("image/png", "image/jpeg", "image/gif")
_LOOKALIKES = str.maketrans("<>\"'`", "‹›”’‘")


def markdown(text: str) -> str:
    """No tag, script link or MathJax link survives. A space breaks each, so `$a<b$` reads right."""
    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", text)
    text = re.sub(
        r"\](?=[(:])(?!(?:\(|: *)(?:https?://|attachment:|[\w/-]+\.(?:png|jpe?g|gif)\)))",
        "] ",
        text,
    )
    return re.sub(r"\\(?=href|require|style|class|cssId|mmlToken|unicode)", r"\\ ", text)


def name(text: str) -> str:
    return text.translate(_LOOKALIKES).encode(errors="replace").decode()


def attachments(sent: Any) -> dict[str, dict[str, str]]:
    """Only pictures, and none of a kind that can hold script."""
    kept = {}
    for file, bundle in sent.items() if isinstance(sent, dict) else ():
        for kind in _IMAGES if isinstance(bundle, dict) else ():
            if isinstance(data := bundle.get(kind), str) and re.fullmatch(
                r"[\w+/=\n]+", data, re.A
            ):
                kept[file] = {kind: data}
    return kept
