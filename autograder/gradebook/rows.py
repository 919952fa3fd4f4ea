"""A chapter's rows in the gradebook, and writing many at once."""

from dataclasses import dataclass
from typing import Any

from nbgrader import api
from sqlalchemy import bindparam, insert, select, update

Row = dict[str, Any]
Place = tuple[str, str, str]  # student, notebook, grade_id

TABLES = api.Base.metadata.tables


@dataclass(frozen=True)
class Rows:
    submissions: dict[str, Row]  # by student
    notebooks: dict[tuple[str, str], Row]  # by student and notebook
    grades: dict[Place, Row]
    comments: dict[Place, Row]


def fetch(db: Any, query: Any) -> list[Row]:
    result = db.execute(query)
    keys = [*result.keys()]
    return [dict(zip(keys, row, strict=True)) for row in result]


def read_rows(db: Any, assignment: Any) -> Rows:
    handed_in, sent = TABLES["submitted_assignment"], TABLES["submitted_notebook"]
    in_chapter = handed_in.c.assignment_id == assignment.id
    submissions = fetch(db, select(handed_in).where(in_chapter))
    student = {row["id"]: row["student_id"] for row in submissions}
    notebook = {each.id: each.name for each in assignment.notebooks}
    cell = dict(db.execute(select(TABLES["base_cell"].c["id", "name"])).all())
    notebooks = {
        (student[row["assignment_id"]], notebook[row["notebook_id"]]): row
        for row in fetch(db, select(sent).join(handed_in).where(in_chapter))
    }
    owner = {row["id"]: key for key, row in notebooks.items()}

    def by_place(table: Any) -> dict[Place, Row]:
        rows = fetch(
            db, select(table).select_from(table.join(sent).join(handed_in)).where(in_chapter)
        )
        return {(*owner[row["notebook_id"]], cell[row["cell_id"]]): row for row in rows}

    by_student = {row["student_id"]: row for row in submissions}
    return Rows(by_student, notebooks, by_place(TABLES["grade"]), by_place(TABLES["comment"]))


class Writer:
    """Gathers changes, and makes them in a few statements. Only the fields given are written."""

    def __init__(self) -> None:
        self._batches: dict[tuple[str, bool, tuple[str, ...]], list[Row]] = {}

    def put(self, table: str, existing: Row | None, **fields: Any) -> str:
        """Add the row, or update what differs. Returns its id."""
        if existing is None:
            row = {"id": api.new_uuid()} | fields
            self._batches.setdefault((table, True, tuple(row)), []).append(row)
            return str(row["id"])
        if changed := {key: value for key, value in fields.items() if existing[key] != value}:
            batch = self._batches.setdefault((table, False, tuple(changed)), [])
            batch.append(changed | {"row": existing["id"]})
        return str(existing["id"])

    def flush(self, db: Any) -> None:
        order = [table.name for table in api.Base.metadata.sorted_tables]
        for key in sorted(self._batches, key=lambda key: order.index(key[0])):
            table, new = TABLES[key[0]], key[1]
            statement = (
                insert(table) if new else update(table).where(table.c.id == bindparam("row"))
            )
            db.execute(statement, self._batches[key])
        self._batches.clear()
