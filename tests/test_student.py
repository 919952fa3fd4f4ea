"""A student takes chapter 5 in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from autograder.authoring.listing import listing
from tests import browser
from tests.courses import CHAPTER, FULL, SAMPLES, mistake

pytestmark = pytest.mark.browser


def type_answer(page, name, rewrite=str):
    editor = page.locator(".jp-CodeCell .cm-content", has_text=f"def {name}(")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(listing(SAMPLES.exercises[name].reference).text(rewrite))
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    return page.locator(".labkit-card", has=page.locator(f"div > code:text-is('{name}')")).first


def validate(page):
    page.get_by_role("button", name="Validate").first.click()
    dialog = page.locator(".jp-Dialog", has_text="Validation Results")
    said = dialog.inner_text()
    dialog.get_by_role("button", name="OK").click()
    return said


def test_from_the_untouched_notebook_to_full_marks(course, tmp_path):
    lab = browser.jupyterlab(course.root, tmp_path, ("autograder", "lab"))
    with lab as address, browser.chromium() as page:
        browser.open_notebook(page, address, f"{CHAPTER}.ipynb")
        browser.run_all(page)
        expect(page.get_by_text(f"Score so far: 0 of {FULL}")).to_be_visible()
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        expect(page.locator(".labkit-caption")).to_contain_text("Finish train")
        assert "failed" in validate(page)

        expect(type_answer(page, "forward")).to_contain_text("passed")
        card = type_answer(page, "gradients", mistake("gradients", "missing 1/m"))
        expect(card).to_contain_text("exactly 3 times too large")
        expect(card).to_contain_text("Likely mistake: missing 1/m")
        for name in SAMPLES.exercises:
            type_answer(page, name)
        for i in range(2):
            page.locator(".jp-RenderedMarkdown p:text-is('YOUR ANSWER HERE')").first.dblclick()
            page.locator(".jp-mod-active .cm-content").click()
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text("A sample answer.")
            page.keyboard.press("Shift+Enter")
            expect(
                page.locator(".jp-RenderedMarkdown p:text-is('A sample answer.')")
            ).to_have_count(i + 1)
        browser.run_all(page)
        expect(page.get_by_text(f"Score so far: {FULL} of {FULL}")).to_be_visible()
        expect(card).to_contain_text("passed (3 of 3 points)")

        sweep = page.locator(".labkit-widget", has_text="learning rate α")
        expect(sweep).to_contain_text("α = 0.1 is crawling")
        image = sweep.locator("img.widget-image")
        before = image.screenshot()
        sweep.locator(".noUi-handle").press("End")
        expect(sweep).to_contain_text("is diverging")
        assert image.screenshot() != before
        assert "Success!" in validate(page)

    course.submit("sample", (course.root / "work" / f"{CHAPTER}.ipynb").read_bytes())
    course.grade()
    assert course.export()["sample"]["score"] == f"{FULL}"
    assert course.result("sample").notes == []
