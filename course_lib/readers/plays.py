"""Count plays from listening histories: songs x listeners."""

from array import array
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy import sparse

from course_lib.errors import CourseError
from course_lib.readers.files import File, Source, files_in
from course_lib.readers.history import NO_HISTORY, read_history
from course_lib.readers.report import WrongKind, a_few, discreet, left_out
from course_lib.readers.services import ACCOUNT_FILE, PART
from course_lib.readers.sheets import plain
from course_lib.readers.tally import Song, Tally
from course_lib.tables import Plays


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
    if not isinstance(columns or {}, dict):
        raise CourseError(
            'Name the headings as in columns={"listener": "Pupil", "count": "Times"}.'
        )
    skipped: Counter[str] = Counter()
    tallies = _tallies(paths, columns or {}, encoding, skipped)
    listeners: list[Counter[Song]] = []
    sources: Counter[str] = Counter()
    for tally in tallies:
        if any(map(tally.is_repeated_in, tallies)):
            skipped["Spotify account data of someone whose extended history was read"] += 1
        elif found := tally.listeners(skipped):
            listeners += found
            sources[tally.service.name] += len(found)
        else:
            skipped["exports without a single play, which get no number"] += 1
    if not listeners:
        reasons = "; ".join(+skipped)
        raise CourseError(f"No play is left to count ({reasons}): give a longer history of music.")
    counts, names = _matrix(listeners, by, skipped)
    top = [names[row] for row in np.argsort(-counts.sum(axis=1), kind="stable")[:5]]
    report = (
        "Listeners: " + ", ".join(f"{n:,} from {source}" for source, n in sources.items()),
        f"{counts.sum():,} plays. Top {by}s: {a_few(top)}",
        *left_out(skipped),
    )
    return Plays(counts, names, [str(n + 1) for n in range(len(listeners))], report=report)


def _tallies(
    paths: tuple[Source, ...], columns: dict[str, str], encoding: str | None, skipped: Counter[str]
) -> list[Tally]:
    tallies: dict[object, Tally] = {}
    for position, owner, file in _owned_files(paths, skipped):
        try:
            service, facts = read_history(file, encoding, columns)
            tallies.setdefault((owner, service.name), Tally(owner, service)).add(facts, skipped)
        except CourseError as error:
            # Folders hold other tables too, and a part of an export can be empty.
            if not isinstance(error, WrongKind) or (file.chosen and not PART.search(file.place)):
                raise CourseError(f"{position}{error}") from None
            skipped["files that hold no listening history"] += 1
        except TypeError:
            raise CourseError(
                f"{position}A record has a value of the wrong type: use the export unedited."
            ) from None
    if not tallies:
        raise CourseError(NO_HISTORY)
    return list(tallies.values())


def _owned_files(
    paths: tuple[Source, ...], skipped: Counter[str]
) -> Iterator[tuple[str, tuple[int, str], File]]:
    """Each file with its position and owner. A name that comes again is the next person's."""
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
    key = cache(lambda text: plain(text.replace(",", "").replace('"', "")))
    rows: dict[Song, int] = {}
    songs: list[Song] = []
    cells = array("q")
    for column, played in enumerate(listeners):
        for (artist, title), count in played.items():
            if by == "artist" and not artist:
                skipped["plays without an artist"] += count
                continue
            song = ("", artist) if by == "artist" else (artist, title)
            row = rows.setdefault((key(song[0]), key(song[1])), len(rows))
            if row == len(songs):
                songs.append(song)
            cells.fromlist([count, row, column])
    if not cells:
        raise CourseError('These plays name no artists: add an "artist" column or use by="song".')
    values, *places = np.reshape(cells, (-1, 3)).T
    uses = Counter(key(title) for _, title in songs)
    names = [
        f"{title} ({artist})" if artist and uses[key(title)] > 1 else title
        for artist, title in songs
    ]
    return sparse.csr_array((values, tuple(places)), shape=(len(songs), len(listeners))), names
