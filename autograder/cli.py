"""The `autograder` command. Each command imports what it needs, so none waits for another's."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autograder.errors import UserError
from autograder.quick_import import trim_nbgrader

if TYPE_CHECKING:
    from autograder.course import Course

_EXISTING = click.Path(exists=True, path_type=Path)
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:  # such as a full disk
            raise click.ClickException(f"{error}. Put that right and run this again.") from error


def _course() -> "Course":
    from autograder.course import open_course

    return open_course(Path.cwd())


def _say(message: str, err: bool = False) -> None:
    """File names and error messages come from students, and must not steer the terminal."""
    click.echo("".join(c if c.isprintable() else "?" for c in message), err=err)


@click.group(cls=_Commands)
@click.pass_context
def main(ctx: click.Context) -> None:
    """Build, hand out and grade the First Neurons course. Run it in the course folder."""
    if ctx.invoked_subcommand != "lab":
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # our arrays are small, and the workers many
        trim_nbgrader()
        gc.set_threshold(50_000)  # imports make many objects and little garbage
        ctx.call_on_close(gc.freeze)  # or Python goes through them all again as it exits


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Make a ready course folder."""
    from autograder.delivery.starter import init_course

    init_course(folder)
    _say(f"The course is in {folder}. It holds the answers, so give students only a handout.")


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


@main.command(context_settings={"ignore_unknown_options": True})
@click.option("--solutions", is_flag=True, help="Open the solved notebooks.")
@click.argument("options", metavar="[JUPYTERLAB OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def lab(solutions: bool, options: tuple[str, ...]) -> None:
    """Open JupyterLab on a working copy in work/. Work is never overwritten."""
    from autograder.delivery.lab import open_lab

    open_lab(_course(), solutions, options)


@main.command()
@click.argument("chapters", nargs=-1)
@click.option("-o", "--output", required=True, type=_NEW_FILE, help="The zip to write.")
@click.option("--self-study", is_flag=True, help="Allow chapters that give each other's answers.")
def handout(chapters: tuple[str, ...], output: Path, self_study: bool) -> None:
    """Pack what students get: notebooks, labkit, a README and requirements."""
    from autograder.delivery.handout import write_handout

    course = _course()
    write_handout(course, [*map(course.chapter, chapters)] or course.chapters(), output, self_study)
    _say(f"Wrote {output}")


@main.command()
@click.argument("chapter")
@click.argument("download", required=False, type=_EXISTING)
@click.option(
    "--roster", type=_EXISTING_FILE, help="The class list, or the platform's grade sheet."
)
@click.option("--workers", type=click.IntRange(1), help="How many at once.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--unconfined", is_flag=True, help="Run students' code with all of your own rights.")
def grade(chapter: str, unconfined: bool, **options: Any) -> None:
    """Grade submitted/, after importing DOWNLOAD (a zip or folder) if it is given."""
    from autograder.grading.classwork import grade_class

    course = _course()
    mode: Any = "unconfined" if unconfined else "confined"
    grade_class(course, course.chapter(chapter), _say, mode=mode, **options)


@main.command()
@click.argument("chapter")
@click.option(
    "--to",
    "platform",
    type=click.Choice(["canvas", "moodle", "brightspace"], case_sensitive=False),
    help="Fill in this platform's own sheet, given with --roster.",
)
@click.option(
    "--roster", type=_EXISTING_FILE, help="The class list, or the platform's grade sheet."
)
@click.option("--automatic-only", is_flag=True, help="Send automatic points for unmarked work.")
@click.option("--column", help="The sheet's column to fill in, if several could be meant.")
@click.option("-o", "--output", type=_NEW_FILE, help="Write here, and not to standard output.")
def export(chapter: str, output: Path | None, **options: Any) -> None:
    """Write the scores as CSV."""
    from autograder.files import write_whole
    from autograder.reports.returning import export

    if options["platform"] and not options["roster"]:
        raise UserError("--to needs --roster FILE, the grade sheet that you got from the platform.")
    course = _course()
    sheet = export(course, course.chapter(chapter), lambda text: _say(text, err=True), **options)
    if output:
        write_whole(output, sheet)
    else:
        sys.stdout.buffer.write(sheet)


@main.command()
@click.argument("chapter")
@click.option(
    "--to",
    "platform",
    type=click.Choice(["canvas", "moodle", "brightspace", "blackboard"], case_sensitive=False),
    help="Moodle gets the names that it imports; the others, a folder for each student.",
)
@click.option("-o", "--output", type=_NEW_FILE, help="[default: reports/CHAPTER-feedback.zip]")
def feedback(chapter: str, platform: str | None, output: Path | None) -> None:
    """Rewrite the feedback with manual marks and comments, and pack it for return."""
    from autograder.reports.returning import feedback

    course = _course()
    chapter = course.chapter(chapter)
    feedback(course, chapter, _say, platform, output or Path("reports", f"{chapter}-feedback.zip"))


@main.command()
@click.argument("chapter")
@click.option("-o", "--output", required=True, type=_NEW_FILE, help="The zip to write.")
def gradescope(chapter: str, output: Path) -> None:
    """Pack a Gradescope autograder. It holds the answers."""
    from autograder.delivery.gradescope import write_gradescope

    course = _course()
    write_gradescope(course, course.chapter(chapter), output)
    _say(f"Wrote {output}")


@main.command()
@click.option(
    "--students", type=click.IntRange(1), default=40, show_default=True, help="Class size."
)
def demo(students: int) -> None:
    """Grade a sample class in a scratch folder, and show the report."""
    import webbrowser

    from autograder.demo import run_demo

    report = run_demo(students, _say).as_uri()
    _say(f"Open {report}")
    if sys.stdout.isatty():
        webbrowser.open(report)
