"""Simulated plays for timing: long-tailed songs in long-tailed scenes."""

import numpy as np
from scipy import sparse

FULL_SCALE = 29_959, 432_754


def crowd(songs, listeners, scenes=300, picks=23, seed=7):
    """Each listener mixes two scenes with the charts. Repeats leave about 20 songs each."""
    random = np.random.default_rng(seed)
    sizes = np.arange(1, scenes + 1) ** -0.7
    scene = np.sort(
        np.r_[np.arange(scenes), random.choice(scenes, songs - scenes, p=sizes / sizes.sum())]
    )
    line = np.append(0, np.cumsum((1.0 + random.permutation(songs)) ** -0.8))
    edges = line[np.searchsorted(scene, np.arange(scenes + 1))]
    mine = random.choice(scenes, (listeners, 2), p=sizes / sizes.sum())
    source = random.choice(3, (listeners, picks), p=[0.5, 0.2, 0.3])
    low = np.choose(source, [edges[mine[:, :1]], edges[mine[:, 1:]], 0])
    high = np.choose(source, [edges[mine[:, :1] + 1], edges[mine[:, 1:] + 1], edges[-1]])
    rows = np.searchsorted(line[1:-1], random.uniform(low, high).ravel(), side="right")
    times = np.ceil(5 * random.lognormal(size=len(rows)))
    cells = random.permutation(songs)[rows], np.repeat(np.arange(listeners), picks)
    return sparse.csr_array(
        (times, tuple(each.astype(np.int32) for each in cells)), (songs, listeners)
    )
