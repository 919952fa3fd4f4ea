"""Arbitrary notebooks, file names and replies give a result or a clear refusal, and nothing else."""

import json
import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from autograder import harmless
from autograder.errors import Held
from autograder.grading.autograded import autograded_notebook
from autograder.grading.repair import repair
from autograder.grading.submission import find_notebooks
from autograder.sandbox.replies import read_cell_run, read_outcomes, read_reply
from labkit.cards import diagnosis_html
from labkit.marking.diagnosis import diagnose
from labkit.marking.judge import judge
from tests.courses import CHAPTER, solved
from tests.faults.test_damage import COURSE, plan_and_samples

WORDS = st.sampled_from(
    [
        "cells",
        "cell_type",
        "code",
        "source",
        "metadata",
        "nbgrader",
        "grade_id",
        "id",
        "tags",
        "attachments",
        "cost",
    ]
)
TEXT = WORDS | st.text(st.characters(exclude_categories=()), max_size=12)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT
JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)
NUMBERS = st.lists(st.floats() | st.integers() | st.booleans(), max_size=6)
ARRAYS = st.tuples(
    st.sampled_from(["float64", "uint8", "bool", "object"]),
    st.lists(st.integers(-1, 3), max_size=3),
    NUMBERS,
)
ENCODED = st.recursive(
    SCALARS
    | st.builds(lambda array: {"array": list(array)}, ARRAYS)
    | st.builds(lambda n: {"array": ["float64", [1, len(n)], n]}, NUMBERS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["tuple", "set", "dict", "opaque", "formula", "array", "function"]),
            inner | st.lists(inner, max_size=3),
            min_size=1,
            max_size=1,
        )
    ),
    max_leaves=8,
)


@given(
    TEXT,
    st.binary(max_size=50),
    JSON,
    st.lists(st.tuples(st.integers(0, 50), WORDS, JSON), max_size=8),
)
def test_any_files_are_repaired_or_held(name, noise, anything, edits):
    masters = plan_and_samples(CHAPTER)[0].brief.masters
    notebook = solved()
    for i, key, value in edits:
        cell = notebook["cells"][i]
        place = cell["metadata"] if i % 3 and isinstance(cell["metadata"], dict) else cell
        place[key] = value
    for content in (noise, json.dumps(anything).encode(), json.dumps({"cells": anything}).encode()):
        with suppress(Held):
            find_notebooks({name: content}, masters, 100)
            raise AssertionError("this is no copy of the chapter")
    found, _ = find_notebooks({f"{name}.ipynb": json.dumps(notebook).encode()}, masters, 100)
    steps, notes = repair(found[CHAPTER].pieces, masters[0])
    assert [step.slot for step in steps if step.slot] == [*masters[0].slots]
    assert json.loads(autograded_notebook(masters[0], steps, {}, [], notes))["cells"]


@given(
    st.binary(max_size=30),
    JSON,
    st.lists(st.lists(TEXT | st.just("image/png") | st.just("stdout"), max_size=3)),
    JSON,
)
def test_any_reply_about_a_cell_is_read_or_refused(noise, anything, shown, error):
    for reply in (anything, {"token": "t", "shown": shown, "error": error or [], "score": None}):
        for message in (noise, json.dumps(reply).encode()):
            with suppress(ValueError):
                run = read_cell_run(read_reply(message, "t"), 10)
                assert (
                    len("".join(text for kind, text in run.shown if kind != "image/png").encode())
                    < 500
                )


@given(
    st.sampled_from(COURSE.chapters()),
    st.integers(0, 20),
    ENCODED,
    TEXT,
    st.integers(),
    st.integers(),
)
def test_any_outcome_is_judged_or_refused(chapter, which, value, error, changed, growth):
    papers = [*plan_and_samples(chapter)[0].visible.values()]
    sheet = papers[which % len(papers)].sheet
    fields = [
        value,
        error * (which % 5 == 0),
        error,
        error,
        error,
        changed if which % 4 == 0 else -1,
        growth,
        error,
    ]
    try:
        outcomes = read_outcomes({"outcomes": [fields] * len(sheet.cases)}, len(sheet.cases))
    except ValueError:
        return
    verdict = judge(sheet, outcomes)
    assert (
        verdict.points == 0 or not sheet.parameters or any(group.accept for group in sheet.groups)
    )
    if verdict.state == "failed":
        assert "<script" not in diagnosis_html(diagnose(sheet, verdict))


PIECES = '< > <script> <img onerror=x> ]( ]: [a] [ ] ( ) ! javascript: java&#115;cript: data: " ` ``` $ $$ \\ # &lt; mermaid x.png https://example.org'


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n\n"]), max_size=14).map("".join))
def test_no_markdown_becomes_script_in_formgrader(source):
    from bs4 import BeautifulSoup

    for tag in BeautifulSoup(
        markdown2html_mistune(harmless.markdown(source)), "html.parser"
    ).find_all():
        assert tag.name != "script"
        assert not any(name.startswith("on") for name in tag.attrs)
        assert not re.match(r"\s*(javascript|data):", tag.get("href", "") + tag.get("src", ""))
