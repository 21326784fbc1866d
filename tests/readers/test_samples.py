import json
from pathlib import Path

import pytest

from course_lib import read_plays, read_songs, read_survey

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


def samples(kind):
    if not SAMPLES.is_dir():
        pytest.skip("needs the sample exports in ../shared/samples")
    answers = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
    return [(SAMPLES / name, right) for name, right in answers.items() if right["kind"] == kind]


def test_song_samples():
    for path, right in samples("songs"):
        songs, feature = read_songs(path), right["feature"]
        assert (len(songs.titles), songs.titles[:3]) == (right["n_songs"], right["titles"])
        assert list(songs.features[feature["name"]][:3]) == pytest.approx(feature["values"])


def test_survey_samples():
    for path, right in samples("survey"):
        ratings = read_survey(path).ratings
        assert list(ratings.columns) == right["songs"]
        assert list(ratings.index) == list(range(1, right["n_respondents"] + 1))
        assert (ratings.isna().sum().sum(), ratings.sum().sum()) == (
            right["n_missing"],
            right["sum"],
        )


def test_history_samples():
    for path, right in samples("plays"):
        counts = read_plays(path).counts
        assert counts.shape == (right["n_songs"], right["n_listeners"])
        assert counts.sum() == right["total_plays"]
