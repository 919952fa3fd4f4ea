"""Writing a zip that is the same, byte for byte, whenever its contents are."""

import io
import zipfile
from pathlib import Path
from types import ModuleType

from autograder.files import write_whole

TEMPLATES = Path(__file__).with_name("templates")


def package_files(package: ModuleType) -> dict[str, Path]:
    folder = Path(package.__path__[0])
    paths = [p for p in sorted(folder.rglob("*")) if p.is_file() and "__pycache__" not in p.parts]
    return {path.relative_to(folder.parent).as_posix(): path for path in paths}


def write_zip(output: Path, files: dict[str, Path | str]) -> None:
    """Each entry is a file to copy, or text."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            data = content.read_bytes() if isinstance(content, Path) else content.encode()
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_whole(output, packed.getvalue())
