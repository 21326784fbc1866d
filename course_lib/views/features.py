"""Pictures of features and spreads, for any number of songs (lessons 02 and 05)."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from course_lib import geometry
from course_lib.kmeans import Grouping
from course_lib.tables import Songs
from course_lib.views.canvas import BLUE, INK, ORANGE, mark, picture, sheet
from course_lib.views.grid import number_grid


@picture
def group_profiles(songs: Songs, grouping: Grouping) -> tuple[Figure, str]:
    """Each group's midpoint on every feature, with all features scaled from 0 to 1."""
    scaled, sizes = geometry.rescale(songs.points), np.bincount(grouping.groups)
    centres = [geometry.midpoint(scaled[grouping.groups == group]) for group in range(len(sizes))]
    figure = sheet(10, 2 + 0.42 * len(sizes))
    ax = figure.subplots()
    rows = [f"group {group + 1} ({size:,} songs)" for group, size in enumerate(sizes)]
    number_grid(ax, np.array(centres), rows, list(songs.features.columns), (0, 1), decimals=2)
    for label in ax.get_xticklabels():
        label.set(rotation=30, ha="left", rotation_mode="anchor")
    return figure, f"The midpoints of {len(sizes)} groups, feature by feature, from 0 to 1."


@picture
def endings(spreads: Sequence[float], ours: float) -> tuple[Figure, str]:
    """How often each final spread was reached."""
    values, times = np.unique(np.round(spreads, 4), return_counts=True)
    figure = sheet(9, 4)
    ax = figure.subplots()
    ax.vlines(values, 0, times, color=BLUE)
    ax.plot(values, times, "o", color=BLUE, ms=7)
    marked = [(values[0], "*", f"lowest found: {values[0]:.4f}"), (ours, "s", f"ours: {ours:.4f}")]
    for value, shape, label in marked:
        height = times[np.isclose(values, round(value, 4))].sum()
        size = 22 if shape == "*" else 12
        ax.plot(value, height, shape, color=ORANGE, mec=INK, ms=size, label=label)
    ax.set(xlabel="spread at the end (lower is better)", ylabel="number of starts")
    ax.set_ylim(0, 1.15 * times.max())
    ax.legend(loc="upper right")
    return figure, f"{times[0]} of {len(spreads)} starts end at the lowest spread, {values[0]:.4f}."


@picture
def spread_dots(trials: Sequence[Mapping[str, float]]) -> tuple[Figure, str]:
    """A dot for the final spread of each run, for each way of starting."""
    names = list(trials[0])
    spreads = np.array([[trial[name] for name in names] for trial in trials])
    figure = sheet(10, 1.3 + 0.7 * len(names))
    ax = figure.subplots()
    for row, values in enumerate(spreads.T):
        ax.plot(values, row + np.linspace(-0.28, 0.28, len(values)), **mark(row), ms=7, alpha=0.8)
    ax.set_yticks(range(len(names)), names)
    ax.set(
        xlabel=f"final spread in {len(trials)} runs (lower is better)",
        ylim=(len(names) - 0.5, -0.5),
    )
    ax.grid(axis="x")
    means = "; ".join(
        f"{name}: {mean:.3g}" for name, mean in zip(names, spreads.mean(axis=0), strict=True)
    )
    return figure, f"Mean spread. {means}."
