import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import cdist
from sklearn.preprocessing import minmax_scale

from course_lib import geometry
from tests import strategies


def test_the_taught_midpoint():
    assert geometry.midpoint([(3, 2), (8, 6), (4, 6), (2, 5)]).tolist() == [4.25, 4.75]


@given(strategies.points)
def test_distances_and_scaling_match_the_peers(points):
    assert np.allclose(geometry.distances(points, points[:3]), cdist(points, points[:3]))
    assert np.allclose(geometry.rescale(points), minmax_scale(points))


@given(strategies.points, strategies.seeds)
def test_no_spot_has_less_spread_than_the_midpoint(points, seed):
    middle = geometry.midpoint(points)
    other = middle + np.random.default_rng(seed).normal(0, 0.1, middle.shape)
    assert geometry.spread(points, middle) < geometry.spread(points, other)


def test_small_integers_do_not_wrap():
    points = np.array([[200, 0], [100, 255]], dtype=np.uint8)
    assert geometry.midpoint(points).tolist() == [150, 127.5]
    assert geometry.distances(points, points)[1, 0] == pytest.approx(np.hypot(100, 255))
    assert geometry.rescale(np.array([[-128], [127]], dtype=np.int8)).tolist() == [[0], [1]]


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([[1, np.nan]], "NaN"),
        ([[1, None]], "NaN"),
        ([[1, np.inf]], "infinite"),
        ([[1, 1e200]], "huge"),
        ([1, 2], "shape"),
        (np.empty((0, 2)), "shape"),
        ([[1, 2], [3]], "same count"),
        ([["Stan", 2]], "numbers only"),
    ],
)
def test_bad_points_are_refused_with_the_cause(points, cause):
    with pytest.raises(ValueError, match=cause):
        geometry.midpoint(points)


def test_coordinates_are_never_silently_repeated_to_fit():
    with pytest.raises(ValueError, match="same number of coordinates"):
        geometry.distances([[1, 2], [3, 4]], [[1]])
    with pytest.raises(ValueError, match="equally many"):
        geometry.distance([[1, 2], [3, 4]], [[1, 2], [3, 4], [5, 6]])
