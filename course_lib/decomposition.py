"""The singular value decomposition behind `lsa.embed`, sized to fit a laptop.

The singular vectors of A are the eigenvectors of A times A transposed. Working on the short side
of A in that way means that nothing of size (long side x k) is built unless it is the result.
"""

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, eigsh

from course_lib.inputs import Array, Matrix
from course_lib.progress import progress

SMALL_SIDE = 1000  # up to here, solving the whole square is quicker than iterating


def scaled_left_vectors(matrix: Matrix, k: int, seed: int) -> Array:
    """U times Sigma for the k largest singular values, largest first."""
    wide = matrix.shape[0] <= matrix.shape[1]
    squares, directions = _top_eigenvectors(matrix if wide else matrix.T, k, seed)
    order = np.argsort(-squares, kind="stable")
    if wide:
        return directions[:, order] * np.sqrt(squares[order].clip(0))
    return matrix @ directions[:, order]


def _top_eigenvectors(wide: Matrix, k: int, seed: int) -> tuple[Array, Array]:
    side = wide.shape[0]
    if abs(wide).max() == 0:
        return np.zeros(k), np.eye(side, k)
    if side <= max(SMALL_SIDE, 3 * k):
        square = wide @ wide.T
        values, vectors = linalg.eigh(square.toarray() if sparse.issparse(square) else square)
        return values[-k:], vectors[:, -k:]
    if sparse.issparse(wide):
        wide = wide.tocsc()  # both products then jump about in the short vector, which fits cache
    tall = wide.T
    with progress("Finding the directions", unit="passes") as bar:

        def times_square(vector: Array) -> Array:
            bar.update()
            return wide @ (tall @ vector)

        square = LinearOperator((side, side), matvec=times_square, dtype=float)
        return eigsh(square, k, v0=np.random.default_rng(seed).normal(size=side), tol=1e-8)
