"""Read a class's answers from Google Forms, Microsoft Forms or a people x songs table."""

import re
from collections.abc import Sequence
from functools import partial

import pandas as pd

from course_lib.errors import CourseError
from course_lib.readers.answers import Labels, grid_ratings, order_ratings, ranking_cells
from course_lib.readers.files import Source
from course_lib.readers.questions import (
    CHOOSE_SONGS,
    Column,
    place_columns,
    possible_songs,
    song_columns,
)
from course_lib.readers.report import WrongKind, a_few, discreet, left_out
from course_lib.readers.services import TITLE
from course_lib.readers.sheets import DATE, Sheet, mostly, number, plain, read_table, simplified
from course_lib.readers.words import NOT_A_SONG, SUMMARY_ROW
from course_lib.tables import Survey

NO_RATINGS = (
    "No ratings were found: give a table with headings, a row for each person and a column for "
    f"each song, or {CHOOSE_SONGS}."
)


@discreet
def read_survey(
    path: Source,
    best: str | None = None,
    *,
    songs: Sequence[str] = (),
    labels: Labels | None = None,
    encoding: str | None = None,
) -> Survey:
    """People are numbered in the order of the rows. docs/your-data.md has the details."""
    if best not in (None, "low", "high"):
        raise CourseError('Use best="low" if 1 is the favourite, or best="high" if 1 is the worst.')
    labels = labels or {}
    if not isinstance(labels, dict) or not all(
        isinstance(value, int | float | None) for value in labels.values()
    ):
        raise CourseError('Each label needs a number or None, as in labels={"Great": 3}.')
    labels = {plain(str(word)): value for word, value in labels.items()}
    songs = [songs] if isinstance(songs, str) else list(map(str, songs or ()))
    return read_table(path, encoding, partial(_survey, best=best, songs=songs, labels=labels))


def _survey(sheet: Sheet, best: str | None, songs: list[str], labels: Labels) -> Survey:
    rows = [n for n, cell in enumerate(sheet.columns[0]) if not SUMMARY_ROW.fullmatch(plain(cell))]
    if not rows:
        raise WrongKind("The table has no answers yet: download it again when people have replied.")
    columns = [
        Column(heading, heading, [cells[n] for n in rows])
        for heading, cells in zip(sheet.headings, sheet.columns, strict=True)
    ]
    # Google's first column is a time. Microsoft's is an ID, and then come two times.
    start = max(
        (i + 1 for i, c in enumerate(columns[:2]) if mostly(DATE.match, c.cells)), default=0
    )
    if DATE.match(sheet.headings[0]) or (not start and _has_other_layout(columns)):
        raise WrongKind(NO_RATINGS)
    if not start:
        sheet.require_headings()
    numbered = len(rows) > 3 and columns[0].values == list(range(1, len(rows) + 1)) and not songs
    used, parts = _ratings(columns[start or numbered :], start, best, songs, labels)
    ratings = pd.concat(parts, axis=1)
    if twice := list(ratings.columns[ratings.columns.duplicated()]):
        raise CourseError(
            f"{a_few(twice[:1])} is asked about twice: rename one of its columns, or choose "
            'columns by their whole headings, as in songs=["Rate [A]", "Rate [B]"].'
        )
    unrated = {
        cell
        for column in used
        for cell, value in zip(column.cells, ratings.get(column.title, ()), strict=False)
        if cell and pd.isna(value)
    }
    if start:  # a note above or below a form's answers has neither a time nor a rating
        timed = [bool(DATE.match(cell)) for cell in columns[start - 1].cells]
        ratings = ratings[ratings.notna().any(axis=1).to_numpy() | timed]
    ratings = ratings.set_axis(range(1, len(ratings) + 1))
    report = (
        f"Songs: {a_few(list(ratings.columns), 30)}",
        f"Ratings run from {ratings.min().min():g} to {ratings.max().max():g}; higher is better.",
    )
    reasons: dict[str, int | list[str]] = {
        'blank or "don\'t know" answers': int(ratings.isna().sum().sum()),
        'words taken for "don\'t know"': sorted(unrated),
        "rows of totals or notes": len(sheet.row_numbers) - len(ratings),
        "columns that are not songs": [c.heading for c in columns if c.heading and c not in used],
    }
    return Survey(ratings, (*report, *left_out(reasons, 30)))


def _has_other_layout(columns: list[Column]) -> bool:
    """Songs in the rows, or no headings: people's names would be taken for titles."""
    first, *others = (column.heading for column in columns)
    if mostly(lambda heading: number(heading) <= 10, others):
        return bool(first) and not NOT_A_SONG.fullmatch(plain(first))
    titled = (c for c in columns[:3] if re.fullmatch(TITLE, simplified(c.heading)))
    return any(2 * len(column.values) < len(column.answers) for column in titled)


def _ratings(
    columns: list[Column], start: int, best: str | None, songs: list[str], labels: Labels
) -> tuple[list[Column], list[pd.DataFrame]]:
    """The columns that were used, and a table for each question."""
    asked = possible_songs(columns, is_microsoft=start == 2)
    wanted = set(map(plain, songs))
    named = [c for c in columns if wanted & {plain(c.heading), plain(c.title)}]
    rankings = {c: orders for c in asked if (orders := ranking_cells(c.cells, songs))}
    asked = [column for column in asked if column not in rankings]
    if not labels and (places := place_columns(named or asked, in_order=bool(best))):
        return places, [order_ratings(list(zip(*(c.cells for c in places), strict=True)), best)]
    used = named or song_columns(asked, start > 0, labels)
    if rankings and not named and sum(max(c.values, default=0) <= 10 for c in used) < 2:
        return list(rankings), [order_ratings(orders) for orders in rankings.values()]
    if len(named) < len(wanted):
        raise WrongKind("A title in songs= is not among the headings: copy each from the file.")
    if not used and any(mostly(lambda cell: cell.endswith(";"), c.cells) for c in asked):
        raise CourseError(
            "The rankings do not all hold the same titles: make their spelling agree."
        )
    if not any(column.answers for column in used):
        raise WrongKind(NO_RATINGS)
    grids = ([c for c in used if c.grid == grid] for grid in dict.fromkeys(c.grid for c in used))
    tables = (pd.DataFrame([c.cells for c in grid], [c.title for c in grid]).T for grid in grids)
    return used, [grid_ratings(cells, best, labels) for cells in tables]
