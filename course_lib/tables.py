"""Arrays together with the names of their rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from html import escape

import numpy as np
import pandas as pd
from scipy import sparse

from course_lib.errors import CourseError
from course_lib.inputs import Array, Rows
from course_lib.projector import type_scale


def find(name: str, names: Sequence[str]) -> int:
    """The first row with this name; failing that, the first that differs only in letter case."""
    if name in names:
        return names.index(name)
    wanted, folded = str(name).strip().casefold(), [other.casefold() for other in names]
    if wanted in folded:
        return folded.index(wanted)
    close = get_close_matches(wanted, folded, n=1)
    example = names[folded.index(close[0]) if close else 0]
    raise CourseError(f'There is no "{name}" in this table: try "{example}".')


class Previewed:
    """Shows a reader's `report`, the lines that say what was read and what was left out."""

    report: tuple[str, ...]

    def _with_report(self, summary: str) -> str:
        return "\n".join([summary, *self.report])

    def _repr_html_(self) -> str | None:
        if not self.report:
            return None
        # The classes stop Jupyter from reading what is between dollar signs as a formula.
        look = f'style="white-space: pre-wrap; zoom: {type_scale()}"'
        return f'<pre class="mathjax_ignore tex2jax_ignore" {look}>{escape(repr(self))}</pre>'


@dataclass(frozen=True, eq=False, repr=False)
class Songs(Previewed):
    """Songs described by numbers: a row of `features` for each title."""

    titles: list[str]
    features: pd.DataFrame
    artists: list[str] | None = None
    genres: list[str] | None = None
    report: tuple[str, ...] = ()

    @property
    def points(self) -> Array:
        return np.array(self.features, dtype=float)

    def row(self, title: str) -> int:
        return find(title, self.titles)

    def labels(self, rows: Rows | slice = slice(None)) -> pd.DataFrame:
        """The title, artist and genre of some rows, as far as known, numbered from 1."""
        names = {"title": self.titles, "artist": self.artists, "genre": self.genres}
        labels = pd.DataFrame({column: text for column, text in names.items() if text is not None})
        chosen = labels.iloc[rows]
        return chosen.set_axis(range(1, len(chosen) + 1))

    def table(self) -> pd.DataFrame:
        """Labels and features together."""
        labels = self.labels()
        return labels.join(self.features.set_axis(labels.index))

    def __repr__(self) -> str:
        features = ", ".join(self.features.columns)
        return self._with_report(f"{len(self.titles):,} songs with {features}")


@dataclass(frozen=True, eq=False, repr=False)
class Survey(Previewed):
    """People x songs. NaN means unknown, and higher is better."""

    ratings: pd.DataFrame
    report: tuple[str, ...] = ()

    def __repr__(self) -> str:
        people, songs = self.ratings.shape
        return self._with_report(f"{people:,} people x {songs:,} songs")


@dataclass(frozen=True, eq=False, repr=False)
class Plays(Previewed):
    """Play counts, songs x listeners."""

    counts: sparse.csr_array
    songs: list[str]
    listeners: list[str]
    genres: list[str] | None = None
    report: tuple[str, ...] = ()

    def row(self, song: str) -> int:
        return find(song, self.songs)

    def genre_tags(self) -> sparse.csr_array:
        """Songs x genres, with a 1 for the genre of each song."""
        if self.genres is None:
            raise CourseError("These plays have no genres: use simulate.plays() for some that do.")
        columns = np.unique(self.genres, return_inverse=True)[1]
        return sparse.csr_array((np.ones(len(columns)), (np.arange(len(columns)), columns)))

    def table(self) -> pd.DataFrame:
        """Every cell, zeros too: for small matrices."""
        return pd.DataFrame(self.counts.toarray(), self.songs, self.listeners)

    def __repr__(self) -> str:
        return self._with_report(f"{len(self.songs):,} songs x {len(self.listeners):,} listeners")
