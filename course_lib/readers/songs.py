"""Read a playlist or a table of songs and their features."""

import re
from functools import partial

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.readers.features import on_zero_to_one, read_numbers
from course_lib.readers.files import Source
from course_lib.readers.report import WrongKind, a_few, discreet, left_out
from course_lib.readers.services import ARTIST, TITLE
from course_lib.readers.sheets import (
    Sheet,
    find_column,
    is_number,
    mostly,
    number,
    plain,
    read_table,
    simplified,
)
from course_lib.readers.words import EXPORTIFY_ORDER, FEATURES, NOT_SOUND, PERCENT, SUMMARY_ROW
from course_lib.tables import Songs

NO_FEATURES = (
    "This playlist has no audio features: export it again at exportify.net, or at exportify.app "
    'with "Include audio features data" ticked under the cog.'
)
NO_NUMBERS = "No column of numbers was found: add one, such as energy, with a value for each song."


@discreet
def read_songs(
    path: Source,
    *,
    title: str | None = None,
    scale: float | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Songs:
    """Songs in the order of the file. docs/your-data.md has the details."""
    if decimal not in (None, ".", ","):
        raise CourseError('The decimal mark is a point or a comma: use decimal="." or decimal=",".')
    if scale is not None and not (isinstance(scale, int | float) and scale > 0):
        raise CourseError("The scale is the highest possible value: use one such as scale=100.")
    return read_table(path, encoding, partial(_songs, title=title, scale=scale, decimal=decimal))


def _songs(sheet: Sheet, title: str | None, scale: float | None, decimal: str | None) -> Songs:
    names = _english_names(sheet)
    known = {find_column(words, names): feature for feature, words in FEATURES.items()}
    known.pop(None, None)
    # Beside no audio feature, a column called "name" may well hold people.
    title_at = find_column(_name(str(title)) if title else TITLE + "|name" * bool(known), names)
    if title_at is None:
        raise WrongKind('No column of titles was found: head it "title", or use title="Heading".')
    if not sheet.row_numbers:
        raise WrongKind("The table has headings but no songs: export it again.")
    sheet.require_headings()
    artist_at = find_column(ARTIST, names)
    is_playlist = find_column("trackuri|spotifyid|isrc|addedat|artistnames", names) is not None
    is_export = is_playlist or len(known) >= 7  # its other numbers are years, charts and the like
    others = [i for i in range(len(names)) if i not in (title_at, artist_at)]
    chosen = {
        i: known.get(i) or PERCENT.sub("", plain(sheet.headings[i]))
        for i in others
        if i in known or not (is_export or NOT_SOUND.fullmatch(names[i]))
        if mostly(is_number, sheet.columns[i])
    }
    if not chosen:
        raise WrongKind(NO_FEATURES if is_export else NO_NUMBERS)
    features, percentages = read_numbers(sheet, chosen, decimal)
    labels = pd.DataFrame({"title": sheet.columns[title_at]})
    if artist_at is not None:
        labels["artist"] = [_artists(a) if is_export else a for a in sheet.columns[artist_at]]
    kept, reasons = _usable(labels.replace("undefined", "") if is_playlist else labels, features)
    features, notes = on_zero_to_one(features.loc[kept.index], percentages, scale)
    unused = [sheet.headings[i] for i in others if chosen.get(i) not in features]
    reasons["columns that are not sound features or are mostly empty"] = list(filter(None, unused))
    return Songs(
        list(kept.title),
        features.reset_index(drop=True),
        None if artist_at is None else list(kept.artist),
        report=(f"Titles: {a_few(list(kept.title))}", *notes, *left_out(reasons)),
    )


def _name(heading: str) -> str:
    return simplified(re.sub(r"\(.{2,}\)$", "", heading))  # without a unit, as in "Tempo (BPM)"


def _english_names(sheet: Sheet) -> list[str]:
    """Exportify translates its headings, but keeps its columns in their order."""
    names = list(map(_name, sheet.headings))
    if len(names) < 12 or not mostly(re.compile("spotify:").match, sheet.columns[0]):
        return names
    names[0] = "trackuri"
    for at, words, name in (1, TITLE, "trackname"), (3, ARTIST, "artistname"):
        if (
            find_column(words, names) is None
            and not mostly(is_number, sheet.columns[at])
            and "album" not in names[at]
        ):
            names[at] = name
    numeric = "".join("n" if mostly(is_number, cells) else "-" for cells in sheet.columns)
    if (run := re.search("n{12}(?!n)", numeric)) and not set(FEATURES) <= set(names):
        modes = sheet.columns[run.start() + EXPORTIFY_ORDER.index("mode")]
        if mostly(lambda cell: number(cell) in (0, 1), modes):
            names[run.start() : run.end()] = EXPORTIFY_ORDER
    return names


def _artists(cell: str) -> str:
    return re.sub(r";(?! )", ", ", cell).replace("\\,", ",")


def _usable(
    labels: pd.DataFrame, features: pd.DataFrame
) -> tuple[pd.DataFrame, dict[str, int | list[str]]]:
    if SUMMARY_ROW.fullmatch(plain(labels.title.iloc[-1])) and len(labels) > 2:
        last, rest = features.iloc[-1], features.iloc[:-1]  # a song may be called "Mean" too
        if any(
            np.isclose(last, line, rtol=0.01).mean() > 0.5 for line in (rest.sum(), rest.mean())
        ):
            labels.loc[labels.index[-1], "title"] = ""
    titled = labels[labels.title != ""]
    complete = features.notna().all(axis=1)[titled.index]
    # Without artists, only the numbers can tell two songs of one title apart.
    identity = titled if "artist" in titled else titled.join(features.add_prefix("its "))
    repeated = identity[complete].duplicated()
    if repeated.empty:
        raise CourseError("No song has a title and all its numbers: fill in the empty cells.")
    return titled[complete][~repeated], {
        "songs with a missing feature": list(titled.title[~complete]),
        "repeats": list(titled.title[complete][repeated]),
        "totals and rows without a title": len(labels) - len(titled),
    }
