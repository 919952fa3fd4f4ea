"""Reading a folder of real pictures, with a subfolder for each class."""

import re
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from labkit.data.pictures import FEWEST, SIDE, Pictures

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_NEGATIVE = re.compile(r"(not?|non)[-_ ]|(0|no|others?|negative)$", re.IGNORECASE)
_LAYOUT = "Put each class in a subfolder of its own, such as cat/ and not_cat/."


class FolderError(ValueError):
    """The folder cannot be used, and the message says what to do about it."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [f"FolderError: {self}"]


def load_folder(path: str | Path, positive: str | None = None, side: int = SIDE) -> Pictures:
    """Every picture in the subfolders of `path`: upright, RGB, and cropped to side × side.

    The subfolder named `positive` gets label 1 and all others 0. With just two it may be left
    out: label 1 then goes to the first in the alphabet, unless that has a name like not_cat.
    Hidden files are ignored. Unreadable files and repeats are left out, and listed in `.skipped`.
    """
    if not isinstance(side, int | np.integer) or side < 1:
        raise FolderError(f"`side` is a number of pixels, such as {SIDE}, and cannot be {side!r}.")
    root = Path(path).expanduser()
    classes = _classes(root)
    positive = _positive(root, classes, positive)
    images, labels, skipped = [], [], []
    seen: dict[bytes, str] = {}
    for name in classes:
        for file in _files(root / name):
            shown = file.relative_to(root).as_posix()
            try:
                image = _read(file, side)
            except Exception as error:  # Pillow's decoders raise many kinds
                skipped.append(f"{shown}: {_reason(error)}.")
                continue
            # A repeat could land in both the training and the test set.
            if (first := seen.setdefault(image.tobytes(), shown)) != shown:
                skipped.append(f"{shown}: the same picture as {first}.")
                continue
            images.append(image)
            labels.append(float(name == positive))
    others = [name for name in classes if name != positive]
    for label, names in enumerate([others, [positive]]):
        if (count := labels.count(label)) < FEWEST:
            theirs = [each for each in skipped if each.partition("/")[0] in names]
            why = f" Left out {len(theirs)}, such as {theirs[0]}" if theirs else ""
            raise FolderError(
                f"Each class needs at least {FEWEST} usable pictures, but there "
                f"{'is' if count == 1 else 'are'} {count} in {', '.join(names)} under {root}.{why}"
            )
    negative = others[0] if len(others) == 1 else f"not {positive}"
    return Pictures(
        np.array(images), np.array([labels]), (negative, positive), "pictures", tuple(skipped)
    )


def _hidden(name: str) -> bool:
    return name.startswith((".", "__"))  # .DS_Store, .ipynb_checkpoints, __MACOSX


def _classes(root: Path) -> list[str]:
    try:
        if root.is_file():
            raise FolderError(f"{root} is a file. Give a folder, and unpack it first if zipped.")
        if not root.is_dir():
            raise FolderError(f"There is no folder at {root.absolute()}.")
        classes = [p.name for p in root.iterdir() if p.is_dir() and not _hidden(p.name)]
    except OSError as error:
        raise FolderError(f"{root} cannot be read: {error.strerror}.") from None
    if len(classes) < 2:
        found = f"only one subfolder, {classes[0]}" if classes else "no subfolders"
        raise FolderError(f"{root} has {found}. {_LAYOUT}")
    return sorted(classes, key=lambda name: (name.casefold(), name))


def _positive(root: Path, classes: list[str], wanted: str | None) -> str:
    if wanted in classes:
        return str(wanted)
    if wanted is None and len(classes) == 2:
        return min(classes, key=lambda name: bool(_NEGATIVE.match(name)))
    raise FolderError(
        f"{root} has the subfolders {', '.join(classes)}. Say which of them gets label 1, as in "
        f"positive={classes[0]!r}."
    )


def _files(folder: Path) -> list[Path]:
    """In an order that is the same on every system, so that the split is too."""
    inside = sorted(file.relative_to(folder).parts for file in folder.rglob("*") if file.is_file())
    return [folder.joinpath(*parts) for parts in inside if not any(map(_hidden, parts))]


def _read(file: Path, side: int) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as stored:
        stored.draft(None, (4 * side, 4 * side))  # a large JPEG decodes far faster when scaled
        image = _rgb(ImageOps.exif_transpose(stored))
    return np.asarray(ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS))


def _rgb(image: Image.Image) -> Image.Image:
    """Whatever is transparent becomes white."""
    if image.mode.startswith("I") or image.mode == "F":  # Pillow would clip these, not scale them
        values = np.nan_to_num(np.asarray(image, float))
        white = max(values.max(), 1 if image.mode == "F" else 65535)
        image = Image.fromarray((values.clip(0) * 255 / white).round().astype(np.uint8))
    white_page = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(white_page, image.convert("RGBA")).convert("RGB")


def _reason(error: Exception) -> str:
    if isinstance(error, UnidentifiedImageError):
        return f"not a picture in a known format ({', '.join(_FORMATS)})"
    if isinstance(error, Image.DecompressionBombError):
        return "too many pixels"
    return "no permission to read it" if isinstance(error, PermissionError) else "damaged"
