"""Count plays from listening histories: songs x listeners."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from course_lib.errors import CourseError
from course_lib.readers.files import Source, files_in
from course_lib.readers.formats import PATHS, plain
from course_lib.readers.history import read_history
from course_lib.readers.report import a_few, discreet, left_out
from course_lib.tables import Plays

NO_HISTORY = (
    "No listening history was found: give Spotify's or ListenBrainz's zip, a Last.fm CSV, "
    "YouTube's watch history as JSON (not HTML), Apple's Play History Daily Tracks, or a table "
    'with the headings "listener", "song" and "count".'
)
WHOSE = "These files may be several people's: give one zip or folder for each person."


@dataclass(repr=False)
class Export:
    """One person's files from one service, or a table that names its listeners."""

    service: str
    owner: str
    parts: dict[str, pd.DataFrame] = field(default_factory=dict)


@discreet
def read_plays(*paths: Source, by: str = "song", encoding: str | None = None) -> Plays:
    """Listeners are numbered in the order of the files. docs/your-data.md has the details."""
    if by not in ("song", "artist"):
        raise CourseError('Plays are added up with by="song" or by="artist": choose one of them.')
    skipped: Counter[str] = Counter()
    exports = _exports(paths, encoding, skipped)
    listeners: list[pd.Series] = []
    sources = []
    for export in exports:
        if any(_is_repeated_in(export, other) for other in exports):
            skipped["Spotify account data of someone whose extended history was read"] += 1
        elif found := _listeners(export, skipped):
            first, last, files = len(listeners) + 1, len(listeners) + len(found), len(export.parts)
            who = f"Listener {first}" if first == last else f"Listeners {first} to {last}"
            sources.append(
                f"{who}: {export.service}, " + (f"{files} files joined" if files > 1 else "1 file")
            )
            listeners += found
        else:
            skipped["exports without a single play, which get no number"] += 1
    if not listeners:
        raise CourseError(
            f"No play is left to count ({'; '.join(+skipped)}): give a longer history."
        )
    counts, names = _matrix(listeners, by, skipped)
    top = [names[row] for row in np.argsort(-counts.sum(axis=1), kind="stable")[:5]]
    report = (*sources, f"{counts.sum():,} plays. Top {by}s: {a_few(top)}", *left_out(skipped))
    return Plays(counts, names, [str(n + 1) for n in range(len(listeners))], report=report)


def _exports(
    paths: tuple[Source, ...], encoding: str | None, skipped: Counter[str]
) -> list[Export]:
    """Numbered parts in one place belong together, until a name comes again."""
    exports: list[Export] = []
    latest: dict[tuple[str, str], Export] = {}
    for position, path in enumerate(paths, 1):
        given = path if isinstance(path, str | os.PathLike) else str(getattr(path, "name", ""))
        for name, content in files_in(path, skipped):
            is_loose = "/" not in name
            try:
                found = read_history(name, content, encoding, skipped)
                # Folders hold other tables too, and a part of an export can be empty.
                if (
                    not found
                    and is_loose
                    and not (PATHS["part"].search(name) or PATHS["account"].search(name))
                ):
                    raise CourseError(NO_HISTORY)
            except CourseError as error:
                raise CourseError(f"In file {position}: " * (len(paths) > 1) + str(error)) from None
            if not found:
                skipped["files that hold no listening history"] += 1
                continue
            # Uploaded zips can share a name, yet are never parts of each other.
            name = Path(given).absolute().as_posix() if is_loose else f"{position}/{name}"
            key = found[0], PATHS["part"].sub("", name)
            if key not in latest or name == next(iter(latest[key].parts)):
                latest[key] = Export(*key)
                exports.append(latest[key])
            if name in latest[key].parts or _years_overlap([name, *latest[key].parts]):
                raise CourseError(WHOSE)
            latest[key].parts[name] = found[1]
    if not exports:
        raise CourseError(NO_HISTORY)
    return exports


def _years_overlap(names: list[str]) -> bool:
    """One person's parts follow each other, as in Audio_2019-2021 and Audio_2021-2024."""
    found = filter(None, (re.search(r"Audio_(\d{4})(?:-(\d{4}))?", name) for name in names))
    periods = sorted((years[1], years[2] or years[1]) for years in found)
    return any(start < end for (_, end), (start, _) in pairwise(periods))


def _is_repeated_in(export: Export, other: Export) -> bool:
    """Spotify's two kinds of export are one person's if they share a zip or many plays."""
    if (export.service, other.service) != ("Spotify account data", "Spotify extended history"):
        return False
    mine, theirs = (pd.concat(p.minute for p in e.parts.values()) for e in (export, other))
    in_one_zip = export.owner == other.owner and ".zip/" in export.owner
    return in_one_zip or 4 * mine.isin(theirs).sum() > min(len(mine), len(theirs))


def _listeners(export: Export, skipped: Counter[str]) -> list[pd.Series]:
    """Each listener's plays of each artist and title."""
    plays = pd.concat(export.parts.values())
    repeated = plays.event.duplicated() & (plays.event != 0)
    skipped["exact repeats of a row"] += int(repeated.sum())
    if len(set(plays.listener) - {""}) == 1:  # only some parts of an export may name their owner
        plays["listener"] = ""
    people = plays[~repeated].groupby("listener", sort=False)
    return [rows.groupby(["artist", "title"], sort=False)["count"].sum() for _, rows in people]


def _matrix(
    listeners: list[pd.Series], by: str, skipped: Counter[str]
) -> tuple[sparse.csr_array, list[str]]:
    plays = pd.concat(played.reset_index().assign(column=n) for n, played in enumerate(listeners))
    if by == "artist":
        skipped["plays without an artist"] += int(plays["count"][plays.artist == ""].sum())
        plays = plays[plays.artist != ""].assign(title=lambda rows: rows.artist, artist="")
    if plays.empty:
        raise CourseError('These plays name no artists: add an "artist" column or use by="song".')
    # Last.fm exports drop commas and quotes, and services differ in their capitals.
    spelling = cache(lambda text: plain(text.replace(",", "").replace('"', "")))
    keys = plays[["artist", "title"]].map(spelling)
    rows = keys.groupby(["artist", "title"], sort=False).ngroup()
    is_new = ~rows.duplicated().to_numpy()
    songs, is_shared = plays[is_new], keys.title[is_new].duplicated(keep=False)
    names = songs.title.mask(
        is_shared & (songs.artist != ""), songs.title + " (" + songs.artist + ")"
    )
    return sparse.csr_array((plays["count"], (rows, plays.column))), list(names)
