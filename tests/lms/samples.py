"""Sample downloads and grade sheets, built from {student name: notebook bytes}.

A student's number is `first_id` plus their place in the mapping, so give the zip and the sheet
the same order. Students who sent nothing go last, and only to the sheet.
"""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping

NOTEBOOK = "notebook.ipynb"


def zipped(files: Mapping[str, bytes], day: int = 21) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name, (2024, 9, day, 12, 0, 0))
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def sheet(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def read_sheet(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def sortable(name: str) -> str:
    first, _, last = name.rpartition(" ")
    return f"{last}, {first}" if first else last


def login(name: str) -> str:
    return re.sub(r"\W+", ".", name.lower())


def canvas_zip(notebooks, filename=NOTEBOOK, late=(), first_id=1001, first_upload=90001) -> bytes:
    files = {}
    for place, (name, notebook) in enumerate(notebooks.items()):
        prefix = re.sub(r"\W", "", sortable(name).lower()) + ("_LATE" if name in late else "")
        files[f"{prefix}_{first_id + place}_{first_upload + place}_{filename}"] = notebook
    return zipped(files)


def canvas_sheet(names, title="Sample lab", maximum=10, first_id=1001) -> bytes:
    return sheet(
        [
            ["Student", "ID", "SIS Login ID", "Section", f"{title} (77)", "Current Score"],
            ["    Points Possible", "", "", "", f"{maximum:.2f}", "(read only)"],
            *(
                [sortable(name), number, login(name), "Sample section", "", ""]
                for number, name in enumerate(names, first_id)
            ),
        ]
    )


def moodle_zip(notebooks, filename=NOTEBOOK, first_id=501) -> bytes:
    return zipped(
        {
            f"{name}_{number}_assignsubmission_file/{filename}": notebook
            for number, (name, notebook) in enumerate(notebooks.items(), first_id)
        }
    )


def moodle_sheet(
    names, maximum=10, first_id=501, submitted="Friday, 20 September 2024, 10:35 PM", emails=None
) -> bytes:
    header = (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments"
    )
    emails = emails or [f"{login(name)}@example.org" for name in names]
    rest = ["Submitted for grading", "", f"{maximum:.2f}", "Yes", submitted, "-", ""]
    rows = [
        [f"Participant {number}", name, email, *rest]
        for number, (name, email) in enumerate(zip(names, emails, strict=True), first_id)
    ]
    return b"\xef\xbb\xbf" + sheet([header.split(","), *rows])


def brightspace_sheet(names, title="Sample lab", maximum=10) -> bytes:
    item = f"{title} Points Grade <Numeric MaxPoints:{maximum} Weight:5>"
    return sheet(
        [
            ["OrgDefinedId", "Username", "Last Name", "First Name", item, "End-of-Line Indicator"],
            *(
                [f"#00{number}", f"#user{number}", *name.rsplit(" ", 1)[::-1], "", "#"]
                for number, name in enumerate(names, 7001)
            ),
        ]
    )
