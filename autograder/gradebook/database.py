"""Opening the gradebook for one transaction, making it if need be."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nbgrader import api
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import create_engine, make_url, text
from sqlalchemy.exc import DBAPIError

from autograder.course import Course
from autograder.errors import UserError


def _create(path: Path) -> None:
    """As nbgrader would, but whole or not at all, and with no `alembic` needed on the PATH."""
    from alembic.script import ScriptDirectory

    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    engine = create_engine(f"sqlite:///{partial}")
    with engine.begin() as connection:
        connection.execute(text("BEGIN"))  # or each table is its own transaction
        api.Base.metadata.create_all(connection)
        connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)"))
        version = {"head": ScriptDirectory(ALEMBIC_DIR).get_current_head()}
        connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), version)
    engine.dispose()
    partial.replace(path)


@contextmanager
def transaction(course: Course) -> Iterator[Any]:
    """A SQLAlchemy session that is committed only if the block ends well."""
    url = make_url(course.db_url)
    try:
        if url.drivername == "sqlite":
            path = course.root / (url.database or "")
            if not path.exists() or not path.stat().st_size:
                _create(path)
            url = url.set(database=str(path)).update_query_dict({"timeout": "60"})
        with api.Gradebook(url, course_id(course)) as gradebook:
            if url.drivername == "sqlite":  # a mark saved in formgrader meanwhile waits its turn
                gradebook.db.execute(text("BEGIN IMMEDIATE"))
            yield gradebook.db
            gradebook.db.commit()
    except DBAPIError as error:
        raise UserError(
            f"The gradebook could not be used, and is unchanged: {error.orig}."
        ) from error


def course_id(course: Course) -> str:
    return course.setting("course_id", "") or "default_course"
