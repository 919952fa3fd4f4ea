import os

import pytest
from hypothesis import HealthCheck, settings

from tests import browser
from tests.courses import CourseFolder, can_confine

# FUZZ_EXAMPLES=20000 runs the property tests for much longer.
settings.register_profile(
    "seeded",
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

NEEDS = {
    "browser": (lambda: browser.CHROMIUM, "Chromium is not on the PATH, and CHROMIUM is not set"),
    "confined": (can_confine, "code cannot be confined on this system"),
    "installs": (lambda: os.environ.get("CI"), "installs packages; set CI=true to run it"),
}


def pytest_report_header():
    if not can_confine():
        return "Code cannot be confined here, so the tests run their own samples unconfined."


def pytest_runtest_setup(item):
    for marker, (available, reason) in NEEDS.items():
        if item.get_closest_marker(marker) and not available():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def course(tmp_path):
    return CourseFolder(tmp_path / "course")
