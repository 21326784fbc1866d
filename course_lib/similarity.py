"""Compare one song with all the others, by who plays them (lesson 04).

Counts have a row per song and a column per listener. Nothing here builds a songs x songs table.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from course_lib.errors import CourseError
from course_lib.inputs import (
    Array,
    Matrix,
    Rows,
    as_counts,
    as_matrix,
    as_numbers,
    require_two_listeners,
    require_whole,
)


def audience(counts: Matrix) -> Rows:
    """How many listeners each song has."""
    return np.diff(as_counts(counts).indptr).astype(np.intp)


def binarise(counts: Matrix) -> sparse.csr_array:
    """1 where a song was played at all, and 0 elsewhere."""
    counts = as_counts(counts)
    require_two_listeners(counts)
    return counts.sign()


def dot_products(matrix: Matrix, song: int) -> Array:
    """The dot product of every row with this song's row."""
    require_whole(song, "The song's row", least=0, most=matrix.shape[0] - 1)
    row = matrix[song : song + 1].toarray()[0] if sparse.issparse(matrix) else matrix[song]
    return matrix @ row.astype(float)


def intersection(counts: Matrix, song: int) -> Rows:
    """How many listeners each song shares with this one."""
    return dot_products(binarise(counts), song).astype(np.intp)


def jaccard(counts: Matrix, song: int) -> Array:
    """The listeners of both songs, as a share of the listeners of either."""
    return share_of_either(intersection(counts, song), audience(counts), song)


def share_of_either(both: np.ndarray, listeners: Rows, song: int) -> Array:
    either = listeners + listeners[song] - both
    return divide(both, either)


def idf(counts: Matrix) -> Array:
    """A weight for each song, which is lower the more listeners the song has."""
    counts = as_counts(counts)
    return 1 + np.log1p(counts.shape[1]) - np.log1p(audience(counts))


def tfidf(counts: Matrix) -> sparse.csr_array:
    """The square root of each count, times its song's IDF."""
    counts = as_counts(counts)
    return scale_rows(counts.sqrt(), idf(counts))


def cosine(vectors: Matrix, song: int) -> Array:
    """How closely each row points the same way as this song's row."""
    vectors = as_matrix(vectors, "vectors")
    require_two_listeners(vectors)
    return dot_products(unit_rows(vectors), song)


def neighbours(scores: ArrayLike, song: int, n: int = 10) -> Rows:
    """Up to n other songs, highest score first. A score of 0 or less is no evidence."""
    scores = as_numbers(scores, "scores").round(10)  # so that ties are ties on every computer
    if scores.ndim != 1:
        raise CourseError(f"The scores have shape {scores.shape}: give one score for each song.")
    require_whole(song, "The song's row", least=0, most=len(scores) - 1)
    require_whole(n, "n", least=1)
    cut_off = np.partition(scores, -n - 1)[-n - 1] if n < len(scores) else 0
    hopefuls = np.flatnonzero((scores > 0) & (scores >= cut_off))
    hopefuls = hopefuls[hopefuls != song]
    return hopefuls[np.argsort(-scores[hopefuls], kind="stable")][:n]


def lengths(matrix: Matrix) -> Array:
    if sparse.issparse(matrix):
        return np.sqrt(matrix.power(2) @ np.ones(matrix.shape[1]))
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def scale_rows(matrix: Matrix, factors: Array) -> Matrix:
    return sparse.diags_array(factors) @ matrix


def unit_rows(matrix: Matrix) -> Matrix:
    """Each row shrunk or stretched to length 1. A row of zeros stays as it is."""
    return scale_rows(matrix, divide(np.ones(matrix.shape[0]), lengths(matrix)))


def divide(top: np.ndarray, bottom: np.ndarray) -> Array:
    """Division that gives 0 for a song with no plays, where 0 / 0 would give NaN."""
    return np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
