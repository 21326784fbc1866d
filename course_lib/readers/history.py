"""Read the plays in one file of a listening history."""

import json
import sys
from collections import Counter
from typing import Any, TypedDict

import msgspec
import pandas as pd

from course_lib.errors import CourseError
from course_lib.readers.files import require_within, unless_damaged
from course_lib.readers.formats import FORMATS, HEADINGS, find_heading, fits, plain
from course_lib.readers.sheets import DATE, is_json, mostly, number, read_cells, with_headings
from course_lib.readers.takeout import bare_names

SERVICES = FORMATS["json"] | FORMATS["table"]
SHORTEST_PLAY = 30_000  # milliseconds
# What each fact is when a service does not record it.
DEFAULTS = dict.fromkeys(["listener", "artist", "title", "kind", "time", "private"], "")
DEFAULTS |= {"count": 1, "milliseconds": SHORTEST_PLAY}
# Only these keys are decoded, so addresses and devices never become Python objects.
KEYS = {path.split(".")[0] for s in FORMATS["json"].values() for path in s["facts"].values()}
Record = TypedDict("Record", dict.fromkeys([*KEYS, "payload"], Any), total=False)  # type: ignore[misc]
DECODER = msgspec.json.Decoder(list[Record] | Record)


def read_history(
    name: str, content: bytes, encoding: str | None, skipped: Counter[str]
) -> tuple[str, pd.DataFrame] | None:
    """The service's name and a row for each play, or None if the file is something else."""
    if is_json(content) or name.endswith((".json", ".jsonl")):
        found = _from_json(content)
    else:
        found = None if name.endswith(".html") else _from_table(read_cells(content, encoding))
    if not found:
        return None
    service, facts = found
    with unless_damaged("history"):
        rows = pd.DataFrame(DEFAULTS | facts, dtype=object)
        return service, _plays(bare_names(rows) if "link" in rows else rows, service, skipped)


def _plays(rows: pd.DataFrame, service: str, skipped: Counter[str]) -> pd.DataFrame:
    is_unknown = (rows.title == "Unknown Track") & (rows.artist == "Unknown Artist")
    is_long = pd.to_numeric(rows.milliseconds) >= SHORTEST_PLAY
    kept = pd.Series(True, rows.index)
    for reason, unwanted in {
        "plays in a private session": ~rows.private.isin(["", "false", "False", "FALSE"]),
        "videos": ~rows.kind.map(str.lower).isin(["", SERVICES[service].get("music")]),
        "podcasts, audiobooks and rows without a title": (rows.title == "") | is_unknown,
        "rows with no play of 30 seconds or more": ~is_long | (rows["count"] == 0),
    }.items():
        skipped[reason] += int((kept & unwanted).sum())
        kept &= ~unwanted
    rows = rows[kept]
    # Shared strings and hashes keep memory small. Spotify's two kinds agree only to the minute.
    plays = rows[["listener", "artist", "title"]].map(lambda name: sys.intern(str(name).strip()))
    events = rows[["time", "milliseconds", "title", "artist", "listener"]].to_numpy().tolist()
    return plays.astype(object).assign(
        count=rows["count"].astype("int64"),
        event=[hash(tuple(event)) if event[0] else 0 for event in events],
        minute=[hash((str(t)[:10], str(t)[11:16], ms, title)) for t, ms, title, *_ in events],
    )


def _from_json(content: bytes) -> tuple[str, dict[str, Any]] | None:
    require_within("cells", content.count(b"{"))
    with unless_damaged("JSON file"):
        try:
            values = DECODER.decode_lines(content.decode(json.detect_encoding(content)))
        except msgspec.ValidationError:
            return None
    # A file holds one list, a record on each line, or ListenBrainz's wrapped list.
    records = values[0] if values and isinstance(values[0], list) else values
    records = next(filter(None, _column(records[:1], "payload.listens")), records)
    keys = set().union(*records)
    for name, service in FORMATS["json"].items():
        if all(service["facts"][fact].split(".")[0] in keys for fact in service["needs"]):
            return name, {fact: _column(records, path) for fact, path in service["facts"].items()}
    return None


def _column(values: list[Any], path: str) -> list[Any]:
    for key in path.split("."):
        if key == "0":
            values = [value[0] if value and isinstance(value, list) else "" for value in values]
        else:
            values = [value.get(key) or "" if type(value) is dict else "" for value in values]
    return values


def _from_table(cells: pd.DataFrame) -> tuple[str, dict[str, Any]] | None:
    last = cells.iloc[:, -1]
    if mostly(DATE.match, last) and (not last.iloc[0] or DATE.match(last.iloc[0])):
        # Last.fm without headings. A column of albums that are all blank has been dropped.
        if cells.shape[1] not in (3, 4) or last.name - cells.columns[0] != 3:
            return None
        return "Last.fm", {
            "artist": cells.iloc[:, 0],
            "title": cells.iloc[:, -2],
            "time": _events(cells, last),
        }
    for name, service in FORMATS["table"].items():
        words = {fact: HEADINGS[fact] for fact in ("title", "artist", "listener", "count")}
        found = {f: find_heading(w, cells.iloc[0]) for f, w in (words | service["facts"]).items()}
        found = {fact: heading for fact, heading in found.items() if heading}
        if found.keys() >= set(service["needs"]):
            break
    if not service["needs"] and not _is_plain_table(list(cells.iloc[0]), found):
        return None
    table = with_headings(cells)
    facts = {fact: table[" ".join(heading.split())] for fact, heading in found.items()}
    if "description" in facts:  # Apple's "Artist - Title"
        facts |= dict(
            facts["description"].str.extract("(?:(?P<artist>.*?) - )?(?P<title>.*)").fillna("")
        )
    facts.setdefault("title", facts.get("artist"))
    if "listener" in facts:
        facts["listener"] = facts["listener"].map(plain)
        _require(facts["listener"].ne("") | facts["title"].eq(""), "listener: fill one in")
    if "time" in facts:
        facts["time"] = _events(table, facts["time"])
    if "count" in facts:
        counts = facts["count"] = facts["count"].map(lambda cell: number(cell or "0", ".,"))
        _require(counts.between(0, 1e12) & (counts % 1 == 0), "whole count: use 0, 1, 2 and so on")
    return name, facts


def _is_plain_table(headings: list[str], found: dict[str, Any]) -> bool:
    """A column that is not understood might hold the listeners or the counts."""
    understood = all(h in found.values() or fits(HEADINGS["about_a_play"], h) for h in headings)
    # Without a column of titles, "name" may be the song's.
    has_music = "title" in found or ("artist" in found and not find_heading(["name"], headings))
    return has_music and len(found) > 1 and (understood or found.keys() >= {"listener", "count"})


def _events(table: pd.DataFrame, times: pd.Series) -> pd.Series:
    """Whole rows tell plays apart, unless Excel has rounded the time to 1.74E+12."""
    rows = pd.Series(["\t".join(row) for row in table.to_numpy()], table.index, dtype=object)
    return rows.where(times.ne("") & ~times.str.contains("E+", regex=False), "")


def _require(is_sound: pd.Series, what: str) -> None:
    if not is_sound.all():
        raise CourseError(f"Row {is_sound.idxmin()} has no {what}.")
