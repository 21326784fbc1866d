"""The best way that the course knows to find similar songs: LSA, repaired (lesson 06)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from course_lib import lsa, weighting
from course_lib.inputs import Array, Matrix, Rows, as_counts, as_rows
from course_lib.ranking import EXCLUDED, best_lists
from course_lib.vectors import unit_rows

DIRECTIONS = 128
DOUBT = 0.6  # what one listener's word loses from a cosine; the word of four loses half as much


@dataclass(frozen=True, eq=False)
class Likeness:
    tastes: Array  # of length 1
    weights: sparse.csr_array  # of length 1 too
    doubt: Array
    islands: Rows  # songs share a number if some chain of listeners joins them

    def scores(self, songs: Rows) -> Array:
        cosines = self.tastes[songs] @ self.tastes.T
        # A scene too small for a direction of its own is compared listener by listener.
        if (missed := ~self.tastes[songs].any(axis=1)).any():
            cosines[missed] = (self.weights @ self.weights[songs[missed]].T).T.toarray()
        no_evidence = (cosines < 1e-4) | (self.islands != self.islands[songs, np.newaxis])
        cosines -= self.doubt
        np.putmask(cosines, no_evidence, EXCLUDED)
        cosines[np.arange(len(songs)), songs] = EXCLUDED
        return cosines

    def neighbours(self, rows: ArrayLike, n: int = 10) -> list[Rows]:
        """For each of these songs, up to n others, best first."""
        return best_lists(self.scores, as_rows(rows, len(self.tastes), "rows"), len(self.tastes), n)


def fit(counts: Matrix, seed: int = 0) -> Likeness:
    counts = as_counts(counts)
    weights = weighting.tempered(weighting.relative(counts).sqrt())
    vectors = lsa.embed(weights, min(DIRECTIONS, *counts.shape), seed)
    tastes = unit_rows(vectors * lsa.dimmer(vectors))
    doubt = DOUBT / np.sqrt(weighting.audience(counts).clip(1))
    return Likeness(
        tastes.astype(np.float32), unit_rows(weights), doubt.astype(np.float32), _islands(counts)
    )


def _islands(counts: sparse.csr_array) -> Rows:
    songs, listeners = counts.shape
    starts = np.pad(counts.indptr, (0, listeners), mode="edge")
    links = sparse.csr_array(
        (counts.data, counts.indices + songs, starts), (songs + listeners,) * 2
    )
    return connected_components(links, directed=False)[1][:songs]
