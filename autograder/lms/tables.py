"""CSV files as spreadsheets save them, read so that one cell can change and nothing else."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import UserError

_BOM = "\ufeff"
# Canvas's online text and Moodle's comments can outgrow the csv module's limit on one cell.
_LONGEST_CELL = 2**30


@dataclass(frozen=True)
class Record:
    line: int
    text: str  # exactly as in the file
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index].strip() if index is not None and index < len(self.cells) else ""

    @property
    def is_empty(self) -> bool:
        """Also for a rule, such as -----, which names nobody."""
        return not any(map(str.isalnum, self.text))


@dataclass(frozen=True)
class Table:
    name: str
    bom: str
    separator: str
    records: list[Record]

    def with_cells(self, column: int, values: dict[int, str]) -> bytes:
        """The file with `values`, given by line, put in one column."""
        texts = (
            self._with_cell(each, column, values[each.line]) if each.line in values else each.text
            for each in self.records
        )
        return (self.bom + "".join(texts)).encode()

    def _with_cell(self, record: Record, column: int, value: str) -> str:
        written, start = [], 0
        for cell in record.cells:
            quoted = record.text.startswith('"', start)
            end = start + len(cell) + (cell.count('"') + 2 if quoted else 0)
            written.append(record.text[start:end])
            start = end + 1
        written += [""] * (column + 1 - len(written))
        quote = self.separator in value or written[column].startswith('"')
        written[column] = f'"{value}"' if quote else value
        return self.separator.join(written) + record.text[start - 1 :]


def readings(path: Path) -> Iterator[Table]:
    """The file as split by each separator, for the caller to find its headers in.

    Raises at the end if none suited and a quotation mark may be why.
    """
    try:
        text = path.read_bytes().decode()
    except OSError as error:
        raise UserError(f"{path} could not be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UserError(f'{path.name} is not UTF-8 text; save it as "CSV UTF-8".') from error
    csv.field_size_limit(_LONGEST_CELL)
    bom = _BOM if text.startswith(_BOM) else ""
    lines = io.StringIO(text.removeprefix(bom), newline="").readlines()
    faults = []
    for separator in sorted(",;\t", key=text.count, reverse=True):
        reader = csv.reader(lines, delimiter=separator, strict=True)
        records, start = [], 0
        try:
            for cells in reader:
                records.append(Record(start + 1, "".join(lines[start : reader.line_num]), cells))
                start = reader.line_num
        except csv.Error:
            faults.append((separator, start + 1))
        else:
            yield Table(path.name, bom, separator, records)
    if faults and faults[0][0] == max(",;\t", key=text.count):
        raise UserError(f"{path.name}, line {faults[0][1]}: a quotation mark is out of place.")


def number(text: str) -> float | None:
    """The value of 12.5, 12,5, 1.25E+01 or 1,200.50. None for all else, and for an ambiguous 1,200."""
    if re.fullmatch(r"[0-9](?:[.,][0-9]+)?[eE][+-]0?[0-9]", text):
        return float(text.replace(",", "."))
    found = re.fullmatch(r"([0-9]{1,9}|[0-9]{1,3}(?:[.,\s][0-9]{3}){1,2})(?:[.,]([0-9]+))?", text)
    if not found or re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        return None
    return float(f"{re.sub(r'[^0-9]', '', found[1])}.{found[2] or 0}")
