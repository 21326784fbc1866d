"""Settings that nbval must obey too. Without the Last.fm data, what needs it is skipped."""

import os
import re

import pytest

from course_lib import download
from course_lib.execution import NO_PROGRESS_BARS

os.environ.update(NO_PROGRESS_BARS)  # for the kernels that nbval starts

HAS_LASTFM = download.has_lastfm()
if not HAS_LASTFM:
    # Nothing can be saved here, so the site's build of lesson 06 stops before it downloads.
    os.environ["MUSIC_COURSE_DATA"] = __file__


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        in_lesson_06 = re.search(r"[\[/_-]06[\] _-]", item.nodeid)
        if not HAS_LASTFM and (in_lesson_06 or "lastfm" in getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.skip("needs the Last.fm data: run `music-course download`"))
