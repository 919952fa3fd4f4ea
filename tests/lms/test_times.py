from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from autograder.lms.times import read_timestamp

HOME = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    "written",
    [
        "2027-07-01 16:00:00.000000 UTC\n",
        "2027-07-01 16:00:00",
        "2027-07-01T16:00:00Z",
        "2027-07-01 12:00:00.000000 EDT",
        "2027-07-01 20:00:00.000000 +04",
        "2027-07-01 11:00 -0500",
        "2027-07-01 18:00 Europe/Paris",
    ],
)
def test_one_moment_however_its_zone_is_written(written):
    assert read_timestamp(written.encode(), HOME) == datetime(2027, 7, 1, 16, tzinfo=UTC)


@pytest.mark.parametrize("written", ["", "soon", "2027-07-01 09:00 PDT", "01/07/2027 16:00"])
def test_a_doubtful_time_is_not_guessed(written):
    assert read_timestamp(written.encode(), HOME) is None
