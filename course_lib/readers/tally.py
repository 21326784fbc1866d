"""Decide which rows of a listening history are plays, and add them up."""

from array import array
from collections import Counter, defaultdict
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np

from course_lib.readers.services import PLAIN, SPOTIFY_ACCOUNT, SPOTIFY_EXTENDED, Facts, Service
from course_lib.readers.sheets import number, plain

Song = tuple[str, str]  # artist, title

SHORTEST_PLAY = 30_000  # milliseconds
# What each fact is when a service does not record it.
DEFAULTS = {"artist": "", "title": "", "listener": "", "kind": "", "time": "", "private": False}
DEFAULTS |= {"count": 1, "milliseconds": SHORTEST_PLAY}


class Tally:
    """One person's files from one service, or a table that names its listeners."""

    def __init__(self, owner: object, service: Service) -> None:
        self.owner, self.service = owner, service
        self.cells: dict[tuple[Any, Any, Any], int] = {}  # listener, artist and title, numbered
        # Four numbers a row keep memory small: its cell, its count, and hashes of the whole
        # event and of the event to the minute.
        self.rows = array("q")

    def add(self, facts: Facts, skipped: Counter[str]) -> None:
        cells, tidy = self.cells, cache(plain)
        rows = zip(
            *(facts.get(fact, repeat(none)) for fact, none in DEFAULTS.items()), strict=False
        )
        for artist, title, listener, kind, time, private, count, length in rows:
            length = number(length, grouped=True) if isinstance(length, str) else length or 0
            if private and str(private).lower() != "false":
                skipped["plays in a private session"] += 1
            elif kind and tidy(kind) != self.service.music:
                skipped["videos"] += 1
            elif not title or (title == "Unknown Track" and artist == "Unknown Artist"):
                skipped["podcasts, audiobooks and rows without a title"] += 1
            elif count and length >= SHORTEST_PLAY:
                cell = cells.setdefault((listener, artist, title), len(cells))
                event = hash((time, cell, length)) if time else 0
                minute = hash((time[:10], time[11:16], title, length)) if type(time) is str else 0
                self.rows.fromlist([cell, count, event, minute])
            else:
                skipped["rows with no play of 30 seconds or more"] += 1

    def listeners(self, skipped: Counter[str]) -> list[Counter[Song]]:
        cells, counts, events, _ = np.reshape(self.rows, (-1, 4)).T
        new = events == 0
        new[np.unique(events, return_index=True)[1]] = True
        skipped["exact repeats of a row"] += int((~new).sum())
        totals = np.bincount(cells[new], counts[new], len(self.cells)).tolist()
        # Only some parts of a personal export may name their owner.
        several = self.service is PLAIN or len({name for name, _, _ in self.cells if name}) > 1
        found: dict[object, Counter[Song]] = defaultdict(Counter)
        for (name, artist, title), total in zip(self.cells, totals, strict=True):
            found[several and name][str(artist or "").strip(), str(title).strip()] += int(total)
        return list(found.values())

    def is_repeated_in(self, other: "Tally") -> bool:
        """Spotify's two kinds of export hold the same plays."""
        if self.service is not SPOTIFY_ACCOUNT or other.service is not SPOTIFY_EXTENDED:
            return False
        mine, theirs = self.rows[3::4], other.rows[3::4]
        shared = len(set(mine).intersection(theirs))
        return self.owner == other.owner or 4 * shared > min(len(mine), len(theirs))
