"""What exists only for speed. Each function is tested against its taught twin."""

from scipy.spatial.distance import cdist

from course_lib.inputs import Array, Rows


def nearest_groups(points: Array, centres: Array) -> Rows:
    return cdist(points, centres).argmin(axis=1)
