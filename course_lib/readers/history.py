"""Read one file of a listening history into a column for each fact."""

import json
import re
from functools import partial
from typing import Any, TypedDict

import msgspec

from course_lib.errors import CourseError
from course_lib.readers import services
from course_lib.readers.files import File, require_within, unless_damaged
from course_lib.readers.report import WrongKind
from course_lib.readers.services import JSON_SERVICES, TABLE_SERVICES, Facts, Service
from course_lib.readers.sheets import (
    DATE,
    Sheet,
    decode,
    find_column,
    first_fitting_sheet,
    mostly,
    number,
    plain,
    simplified,
)
from course_lib.readers.takeout import bare_names

# Only these keys are decoded, so addresses and devices never become Python objects.
KEYS = {path.split(".")[0] for s in JSON_SERVICES for path in (s.needs | s.extras).values()}
Record = TypedDict("Record", dict.fromkeys([*KEYS, "payload"], Any), total=False)  # type: ignore[misc]
DECODER = msgspec.json.Decoder(list[Record | None] | Record)
NO_HISTORY = (
    "No listening history was found: give Spotify's or ListenBrainz's zip, a Last.fm CSV, "
    "YouTube's watch history as JSON (not HTML), Apple's Play History Daily Tracks, or a table "
    'of listener, song and count (name other headings as in columns={"listener": "Pupil"}).'
)


def read_history(file: File, encoding: str | None, names: dict[str, str]) -> tuple[Service, Facts]:
    if file.is_json:
        service, facts = _from_json(file.content, encoding)
    elif re.match(rb"\W*<(html|!doctype)", file.content[:400], re.I):
        raise WrongKind(NO_HISTORY)
    else:
        service, facts = first_fitting_sheet(file, encoding, partial(_from_sheet, names=names))
    if service is services.YOUTUBE:
        facts |= bare_names(facts)
    if service is services.APPLE:
        pairs = [text.split(" - ", 1) for text in facts["title"]]
        facts["artist"] = [pair[0] if len(pair) == 2 else "" for pair in pairs]
        facts["title"] = [pair[-1] for pair in pairs]
    return service, facts


def _from_json(content: bytes, encoding: str | None) -> tuple[Service, Facts]:
    text = decode(content, encoding or json.detect_encoding(content))
    require_within("cells", content.count(b"{"))
    one_per_line = re.match(r"\s*\{.*\}\s*\n\s*\{", text)
    with unless_damaged("JSON file"):
        try:
            found: Any = DECODER.decode_lines(text) if one_per_line else DECODER.decode(text)
        except msgspec.ValidationError:
            raise WrongKind(NO_HISTORY) from None
    if isinstance(found, dict):
        found = _column([found], "payload.listens")[0] or [found]
    records = [record for record in found if isinstance(record, dict)]
    keys = set().union(*records)
    for service in JSON_SERVICES:
        if all(path.split(".")[0] in keys for path in service.needs.values()):
            paths = (service.needs | service.extras).items()
            return service, {fact: _column(records, path) for fact, path in paths}
    raise WrongKind(NO_HISTORY)


def _column(values: list[Any], path: str) -> list[Any]:
    for key in path.split("."):
        if key == "0":
            values = [value[0] if value and isinstance(value, list) else None for value in values]
        else:
            values = [value.get(key) if type(value) is dict else None for value in values]
    return values


def _from_sheet(sheet: Sheet, names: dict[str, str]) -> tuple[Service, Facts]:
    renamed = {simplified(str(heading)): fact for fact, heading in names.items()}
    headings = [renamed.get(name, name) for name in map(simplified, sheet.headings)]
    dates = [*sheet.headings[3:], *sheet.columns[3]] if len(headings) == 4 else []
    if mostly(DATE.match, dates) and (not dates[0] or DATE.match(dates[0])):
        # Last.fm without headings: the first row is a play too.
        columns = [
            [first, *rest] for first, rest in zip(sheet.headings, sheet.columns, strict=True)
        ]
        sheet, headings = Sheet([], [*columns], [], ""), ["artist", "album", "track", "date"]
    for service in TABLE_SERVICES:
        facts: Facts = {}
        for fact, pattern in (service.needs | service.extras).items():
            if (found := find_column(pattern, headings)) is not None:
                facts[fact] = sheet.columns[found]
        if service.needs.keys() <= facts.keys():
            break
    if service is services.PLAIN:
        _require_plain_table(sheet, headings, facts)
        facts.setdefault("title", facts.get("artist", []))
    if "listener" in facts:
        facts["listener"] = list(map(plain, facts["listener"]))
    if "time" in facts:
        # Excel rounds a long time stamp to 1.74E+12, and then different plays look the same.
        timed = zip(facts["time"], zip(*sheet.columns, strict=True), strict=True)
        facts["time"] = [row if time and "E+" not in time else None for time, row in timed]
    if "count" in facts:
        facts["count"] = list(map(_whole_count, facts["count"], sheet.row_numbers))
    return service, facts


def _require_plain_table(sheet: Sheet, headings: list[str], facts: Facts) -> None:
    # A column that was not understood might hold the listeners or the counts.
    others = [name for name in headings if name and not re.match("date|time|album", name)]
    in_doubt = len(others) > len(facts) and not {"listener", "count"} <= facts.keys()
    in_doubt |= "name" in headings and "title" not in facts  # a person's, or a song's?
    if in_doubt or len(facts) < 2 or not {"title", "artist"} & facts.keys():
        raise WrongKind(NO_HISTORY)
    sheet.require_headings()
    rows = zip(sheet.row_numbers, facts.get("listener", ()), facts.get("title", ()), strict=False)
    if nameless := [row for row, listener, title in rows if title and not listener]:
        raise CourseError(f"Row {nameless[0]} has no listener: fill one in on every row.")


def _whole_count(cell: str, row: int) -> int:
    count = number(cell or "0", grouped=True)
    if not (0 <= count < 1e12 and count.is_integer()):
        raise CourseError(
            f"The count in row {row} is not a number of plays: use 0, 1, 2 and so on."
        )
    return int(count)
