"""Read a class's answers from Google Forms, Microsoft Forms or a people x songs table."""

from collections.abc import Sequence

import pandas as pd

from course_lib.errors import CourseError
from course_lib.readers import questions
from course_lib.readers.answers import Labels, grid_ratings, order_ratings, ranked_titles, rating
from course_lib.readers.files import Source
from course_lib.readers.formats import HEADINGS, find_heading, fits, plain
from course_lib.readers.report import a_few, discreet, left_out
from course_lib.readers.sheets import DATE, mostly, number, read_table
from course_lib.tables import Survey

NO_RATINGS = (
    "No ratings were found: give a table with headings, a row for each person and a column for "
    f"each song (or rankings that all hold the same titles), or {questions.CHOOSE_SONGS}."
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
    if not isinstance(labels, dict) or any(isinstance(n, str) for n in labels.values()):
        raise CourseError('Each label needs a number or None, as in labels={"Great": 3}.')
    labels = {plain(str(word)): value for word, value in labels.items()}
    whole = read_table(path, encoding)
    # Totals and notes are not people. A form's note is alone in its row, and is not a time.
    first = whole.iloc[:, 0]
    # Google's first column is a time. Microsoft's is an ID, and then comes a time.
    start = max(
        (n for n, h in enumerate(whole.columns[:2], 1) if mostly(DATE.match, whole[h])), default=0
    )
    is_note = (whole.iloc[:, 1:] == "").all(axis=1) & ~first.str.match(DATE) & (start > 0)
    table = whole[~is_note & first.map(lambda cell: not fits(HEADINGS["total"], cell))]
    if table.empty:
        raise CourseError("The table has no answers yet: download it when people have replied.")
    if DATE.match(first.name) or (not start and _has_other_layout(table)):
        raise CourseError(NO_RATINGS)

    used, ratings = _ratings(table, start, best, list(map(str, songs)), labels)
    if twice := list(ratings.columns[ratings.columns.duplicated()]):
        raise CourseError(
            f"{a_few(twice[:1])} is asked about twice: rename one of its columns, or choose "
            'columns by their whole headings, as in songs=["Rate [A]", "Rate [B]"].'
        )
    unrated = table[used].to_numpy()[ratings.isna()] if ratings.index is table.index else []
    reasons: dict[str, int | list[str]] = {
        'blank or "don\'t know" answers': int(ratings.isna().sum().sum()),
        'words taken for "don\'t know"': sorted(set(unrated) - {""}),
        "rows of totals or notes": len(whole) - len(table),
        "columns that are not songs": [h for h in table if h and h not in used],
    }
    report = (
        f"Songs: {a_few(list(ratings.columns), 30)}",
        f"Ratings run from {ratings.min().min():g} to {ratings.max().max():g}; higher is better.",
        *left_out(reasons, 30),
    )
    return Survey(ratings.set_axis(range(1, len(ratings) + 1)), report)


def _has_other_layout(table: pd.DataFrame) -> bool:
    """No headings, or songs in the rows: people's names would be taken for titles."""
    if mostly(lambda heading: number(heading.partition(" (")[0]) <= 10, table.columns[1:]):
        return questions.may_be_a_song(table.columns[0])
    title = find_heading(HEADINGS["title"], table.columns[:3])
    return title is not None and not mostly(lambda cell: rating(cell) >= 0, table[title])


def _ratings(
    table: pd.DataFrame, start: int, best: str | None, songs: list[str], labels: Labels
) -> tuple[list[str], pd.DataFrame]:
    """The columns that were used, and people x songs."""
    headings = [h for h in table.columns[start:] if not questions.is_quiz_mark(h)]
    layout = questions.MICROSOFT_GRID if start == 2 else questions.GOOGLE_GRID
    grid = questions.grid_titles(headings, layout)
    asked = table[[h for h in headings if h in grid or questions.may_be_a_song(h)]]
    wanted = set(map(plain, songs))
    named = [h for h in headings if wanted & {plain(h), plain(grid.get(h, h))}]

    places = questions.place_columns(table[named] if named else asked, grid, in_order=bool(best))
    if places and not labels:
        return places, order_ratings(table[places[:: -1 if best == "high" else 1]].to_numpy())
    rankings = {h: orders for h in asked if (orders := ranked_titles(asked[h], songs))}
    used = named or questions.song_columns(asked.drop(columns=list(rankings)), grid, start > 0)
    if rankings and not named and len(used) < 2:
        return list(rankings), pd.concat(map(order_ratings, rankings.values()), axis=1)
    if len(named) < len(wanted):
        raise CourseError("A title in songs= is not among the headings: copy each from the file.")
    if not used:
        raise CourseError(NO_RATINGS)
    ratings = grid_ratings(table[used], best, labels)
    # Among other songs, "Home [Live]" and "Home [Demo]" are no grid after all.
    return used, ratings.rename(columns=grid) if named or set(used) <= grid.keys() else ratings
