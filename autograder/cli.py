"""The `autograder` command. Each command imports what it needs, so that none waits for another's."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.course import Course


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error


def _course() -> "Course":
    from autograder.course import open_course

    return open_course(Path.cwd())


@click.group(cls=_Commands)
def main() -> None:
    """Build, hand out and grade the First Neurons course. Run it in the course folder."""


@main.command()
@click.argument("chapters", nargs=-1)
@click.option("--check", is_flag=True, help="Write nothing; fail if anything is out of date.")
def build(chapters: tuple[str, ...], check: bool) -> None:
    """Make source/ and release/ from notebooks/."""
    from autograder.authoring.build import build

    course = _course()
    stale = [str(path.relative_to(course.root)) for path in build(course, chapters, check)]
    if stale and check:
        raise UserError(f"Out of date: {', '.join(stale)}. Run `autograder build`.")
    click.echo("\n".join(f"Updated {path}" for path in stale) or "Everything is up to date.")
