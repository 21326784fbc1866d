"""Count plays from listening histories: songs x listeners."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import repeat

import numpy as np
from scipy import sparse

from course_lib.errors import CourseError
from course_lib.readers.files import File, Source, files_in
from course_lib.readers.history import NO_HISTORY, read_history
from course_lib.readers.report import WrongKind, a_few, discreet, left_out
from course_lib.readers.services import (
    ACCOUNT_FILE,
    PART,
    PLAIN,
    SPOTIFY_ACCOUNT,
    SPOTIFY_EXTENDED,
    Facts,
    Service,
)
from course_lib.readers.sheets import number, plain
from course_lib.tables import Plays

SHORTEST_PLAY = 30_000  # milliseconds
FACTS = ["artist", "title", "listener", "count", "milliseconds", "private", "kind", "time"]
Song = tuple[str, str]  # artist, title


@dataclass(repr=False)
class Export:
    """One person's files from one service, or a table that names its listeners."""

    owner: tuple[int, str]
    service: Service
    counts: dict[object, Counter[Song]] = field(default_factory=dict)
    # Hashes stand in for the rows, to keep memory small.
    events: array = field(default_factory=partial(array, "q"))
    minutes: array = field(default_factory=partial(array, "q"))

    def add(self, facts: Facts, skipped: Counter[str]) -> None:
        music, tidy = self.service.music, cache(plain)
        seen = set(self.events)
        rows = zip(
            *(facts.get(f, repeat(1 if f == "count" else None)) for f in FACTS), strict=False
        )
        for artist, title, listener, count, milliseconds, private, kind, time in rows:
            if isinstance(milliseconds, str):
                milliseconds = number(milliseconds, grouped=True)
            if private and str(private).lower() != "false":
                skipped["plays in a private session"] += 1
            elif kind and tidy(kind) != music:
                skipped["videos"] += 1
            elif not title or (artist, title) == ("Unknown Artist", "Unknown Track"):
                skipped["podcasts, audiobooks and rows without a title"] += 1
            elif not count or (
                "milliseconds" in facts and not (milliseconds or 0) >= SHORTEST_PLAY
            ):
                skipped["rows with no play of 30 seconds or more"] += 1
            elif time and (event := hash((time, artist, title, listener, milliseconds))) in seen:
                skipped["exact repeats of a row"] += 1
            else:
                if time:
                    seen.add(event)
                    self.events.append(event)
                if milliseconds and isinstance(time, str):
                    self.minutes.append(hash((time[:10], time[11:16], title, milliseconds)))
                if listener not in self.counts:
                    self.counts[listener] = Counter()
                self.counts[listener][artist or "", title] += count

    def listeners(self) -> list[Counter[Song]]:
        """Only some parts of a personal export may name their owner."""
        if self.service is PLAIN or sum(map(bool, self.counts)) > 1:
            return list(self.counts.values())
        return [sum(self.counts.values(), Counter())] if self.counts else []

    def is_repeated_in(self, other: "Export") -> bool:
        """Spotify's two kinds of export hold the same plays."""
        if (self.service, other.service) != (SPOTIFY_ACCOUNT, SPOTIFY_EXTENDED):
            return False
        shared = np.isin(other.minutes, self.minutes).sum()
        return self.owner == other.owner or 4 * shared > min(len(self.minutes), len(other.minutes))


@discreet
def read_plays(
    *paths: Source,
    by: str = "song",
    columns: dict[str, str] | None = None,
    encoding: str | None = None,
) -> Plays:
    """Listeners are numbered in the order of the files. docs/your-data.md has the details."""
    if by not in ("song", "artist"):
        raise CourseError('Plays are added up with by="song" or by="artist": choose one of them.')
    skipped: Counter[str] = Counter()
    exports: dict[object, Export] = {}
    for position, owner, file in _owned_files(paths, skipped):
        try:
            service, facts = read_history(file, encoding, columns or {})
            export = exports.setdefault((owner, service.name), Export(owner, service))
            export.add(facts, skipped)
        except WrongKind as error:
            if file.chosen and not PART.search(file.place):
                raise CourseError(f"{position}{error}") from None
            skipped["files that hold no listening history"] += 1
        except CourseError as error:
            raise CourseError(f"{position}{error}") from None
        except TypeError:
            raise CourseError(
                f"{position}A record has a value of the wrong type: use the export unedited."
            ) from None
    listeners: list[Counter[Song]] = []
    sources: Counter[str] = Counter()
    for export in exports.values():
        if any(map(export.is_repeated_in, exports.values())):
            skipped["Spotify account data of someone whose extended history was read"] += 1
        elif found := export.listeners():
            listeners += found
            sources[export.service.name] += len(found)
        else:
            skipped["exports without a single play, which get no number"] += 1
    if not exports:
        raise CourseError(NO_HISTORY)
    if not listeners:
        reasons = "; ".join(+skipped) or "the table has no rows"
        raise CourseError(f"No play is left to count ({reasons}): give a longer history of music.")
    counts, names = _matrix(listeners, by, skipped)
    report = (
        "Listeners: " + ", ".join(f"{n:,} from {source}" for source, n in sources.items()),
        f"{counts.sum():,} plays. Top {by}s: {a_few([names[i] for i in _top(counts)])}",
        *left_out(skipped),
    )
    return Plays(counts, names, [str(n + 1) for n in range(len(listeners))], report=report)


def _owned_files(
    paths: tuple[Source, ...], skipped: Counter[str]
) -> Iterator[tuple[str, tuple[int, str], File]]:
    """Each file with its owner. A name that comes again is the next person's."""
    turn: Counter[str] = Counter()
    first: dict[str, str] = {}
    current: dict[str, set[str]] = {}
    for position, path in enumerate(paths, 1):
        for nth, file in enumerate(files_in(path, skipped), 1):
            if ACCOUNT_FILE.search(file.place) and len(paths) > 1:
                skipped["files that hold no listening history"] += 1
                continue
            # Uploaded zips can share a name, yet are never parts of each other.
            place = file.place if file.chosen else f"{position}/{file.place}"
            export = PART.sub("", place)
            if place in current.setdefault(export, set()):
                if place != first[export]:
                    raise CourseError(
                        "Files of the same names come in an order that does not show whose they "
                        "are: give one zip or folder for each person."
                    )
                current[export].clear()
                turn[export] += 1
            current[export].add(place)
            first.setdefault(export, place)
            where = [f"file {position}"] * (len(paths) > 1) + [f"part {nth}"] * (not file.chosen)
            prefix = f"In {', '.join(where)}: " if where else ""
            yield prefix, (turn[export], export), file


def _matrix(
    listeners: list[Counter[Song]], by: str, skipped: Counter[str]
) -> tuple[sparse.csr_array, list[str]]:
    # Last.fm exports drop commas and quotes, and services differ in their capitals.
    key = cache(lambda text: plain(re.sub('[,"]', "", text)))
    rows: dict[Song, int] = {}
    songs: list[Song] = []
    cells = []
    for column, played in enumerate(listeners):
        for (artist, title), count in played.items():
            artist, title = str(artist).strip(), str(title).strip()
            if by == "artist" and not artist:
                skipped["plays without an artist"] += count
                continue
            song = ("", artist) if by == "artist" else (artist, title)
            row = rows.setdefault((key(song[0]), key(song[1])), len(rows))
            if row == len(songs):
                songs.append(song)
            cells.append((count, row, column))
    if not cells:
        raise CourseError('These plays name no artists: add an "artist" column or use by="song".')
    values, *places = np.array(cells, dtype=np.int64).T
    uses = Counter(key(title) for _, title in songs)
    names = [
        f"{title} ({artist})" if artist and uses[key(title)] > 1 else title
        for artist, title in songs
    ]
    return sparse.csr_array((values, tuple(places)), shape=(len(songs), len(listeners))), names


def _top(counts: sparse.csr_array) -> list[int]:
    return list(np.argsort(-counts.sum(axis=1), kind="stable")[:5])
