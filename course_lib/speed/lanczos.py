"""The strongest eigenvectors of A times A transposed, by block Lanczos.

Each pass multiplies a block of vectors by the square and adds what is new in the result to a
basis. The answer is the best that the basis holds.
"""

from collections.abc import Callable
from functools import reduce
from itertools import pairwise

import numpy as np
from scipy import sparse

from course_lib.inputs import Array, Matrix
from course_lib.progress import progress
from course_lib.speed.threads import cores, in_threads

# The values, the vectors, and what the square times each vector holds besides value times vector.
Eigen = tuple[Array, Array, Array]

BLOCK = 16
CELLS_FOR_THREADS = 200_000
PASSES_BETWEEN_CHECKS = 2


def top_eigenvectors(wide: Matrix, k: int, seed: int, kind: type, tolerance: float) -> Eigen:
    """Stops when the average eigenvalue has less than `tolerance` of its size left to gain."""
    side, random = wide.shape[0], np.random.default_rng(seed)
    times_square = _multiplier(wide, kind)
    basis, projected = np.empty((0, side), kind), np.empty((0, 0))
    block = random.standard_normal((BLOCK, side), kind)
    values: Array = np.zeros(k)
    gain, size = np.inf, 0
    with progress("Finding the directions", unit="passes") as bar:
        while size < side:
            new = _new_directions(block[: side - size], basis[:size], random)
            if size + len(new) > len(basis):
                basis = np.vstack([basis, np.empty((2 * k + size + BLOCK, side), kind)])
            basis[size : size + len(new)] = new
            size += len(new)
            block = times_square(new)
            projected = np.pad(projected, (0, len(new)))
            projected[-len(new) :] = overlap = block @ basis[:size].T
            block -= overlap @ basis[:size]
            bar.update()
            if size >= k + BLOCK and size % (PASSES_BETWEEN_CHECKS * BLOCK) == 0:
                before, values = values, np.linalg.eigvalsh(projected)[-k:]
                floor = 100 * np.finfo(kind).eps * values[-1]  # changes below this are rounding
                last, gain = gain, ((values - before - floor).clip(0) / values.clip(floor)).mean()
                # Gains shrink by a steady factor at least, so those to come are a geometric series.
                if gain == 0 or (last < 0.1 and gain * gain < tolerance * (last - gain)):
                    break
    values, mixes = np.linalg.eigh(projected)
    values, mixes = values[-k:], mixes[:, -k:].astype(kind)
    return values, basis[:size].T @ mixes, block.T @ mixes[-len(block) :]


def _new_directions(
    block: np.ndarray, basis: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Rows of length 1, at right angles to one another and to the basis."""
    squares, mixes = np.linalg.eigh((block @ block.T).astype(float))
    # When the products bring nothing new, go on in random directions.
    spent = squares <= 100 * np.finfo(block.dtype).eps * squares[-1]
    block = (mixes / np.sqrt(np.where(spent, 1, squares))).T.astype(block.dtype) @ block
    block[spent] = random.standard_normal((spent.sum(), block.shape[1])) / block.shape[1] ** 0.5
    while True:
        block -= (block @ basis.T) @ basis
        squares, mixes = np.linalg.eigh((block @ block.T).astype(float))
        if squares[0] < 1e-4:
            block += random.standard_normal(block.shape) / block.shape[1] ** 0.5
            continue
        block = (mixes / np.sqrt(squares)).T.astype(block.dtype) @ block
        if squares[0] > 0.25:  # little was taken away, so little rounding error was magnified
            return block


def _multiplier(wide: Matrix, kind: type) -> Callable[[np.ndarray], np.ndarray]:
    if sparse.issparse(wide):
        # Stored this way round, both products jump about in the short side, which fits the cache.
        tall = wide.T.astype(kind).tocsr()
        shares = np.linspace(0, tall.nnz, 2 + min(cores() - 1, tall.nnz // CELLS_FOR_THREADS))
        edges = [0, *np.searchsorted(tall.indptr, shares[1:-1]), tall.shape[0]]
        parts = [tall[first:last] for first, last in pairwise(edges)]
    else:
        parts = [wide.T.astype(kind)]

    def times_square(block: np.ndarray) -> np.ndarray:
        columns = np.ascontiguousarray(block.T)
        return np.ascontiguousarray(
            reduce(np.add, in_threads(lambda p: p.T @ (p @ columns), parts)).T
        )

    return times_square
