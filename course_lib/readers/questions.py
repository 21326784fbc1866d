"""Tell which columns of a survey are about songs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from statistics import median_low

import numpy as np

from course_lib.errors import CourseError
from course_lib.readers.answers import Labels, is_ranking, is_unknown, place, rating, word_value
from course_lib.readers.report import a_few
from course_lib.readers.sheets import mostly, number, plain
from course_lib.readers.words import NOT_A_SONG, QUIZ_MARKS

GOOGLE_GRID = re.compile(r"(.*?) ?\[((?:[^\[\]]|\[[^\[\]]*\])+)\]|(.*?) ?\[(.+)\]")
MICROSOFT_GRID = re.compile(r"(.{4,}?)\.([^\s.].*)")
CHOOSE_SONGS = 'name the columns to read, as in songs=["First title", "Second title"]'


@dataclass(eq=False, repr=False)
class Column:
    heading: str
    title: str
    cells: Sequence[str]
    grid: str | None = None  # the question that it is a row of

    @cached_property
    def answers(self) -> list[str]:
        return [cell for cell in self.cells if not is_unknown(cell)]

    @cached_property
    def values(self) -> list[float]:
        return [value for value in map(rating, self.answers) if not isnan(value)]

    @property
    def place(self) -> float:
        found = place(self.title)
        return number(self.title) if isnan(found) else found


def possible_songs(columns: list[Column], is_microsoft: bool) -> list[Column]:
    """Split `Question [Song]`, and drop what the heading shows to be no song."""
    columns = [c for c in columns if c.heading and not QUIZ_MARKS.fullmatch(plain(c.heading))]
    layout = MICROSOFT_GRID if is_microsoft else GOOGLE_GRID
    matches = {c: match for c in columns if (match := layout.fullmatch(c.heading[:500]))}
    split = {c: [part for part in m.groups() if part is not None] for c, m in matches.items()}
    sizes = Counter(question for question, _ in split.values())
    for column, (question, title) in split.items():
        if sizes[question] > 1 or not question:  # one alone is a title with brackets in it
            column.grid, column.title = question, title.strip()
    return [c for c in columns if c.grid is not None or not NOT_A_SONG.fullmatch(plain(c.heading))]


def place_columns(columns: list[Column], in_order: bool) -> list[Column]:
    """The columns of a turned-round ranking, whose cells hold titles, from first place to last."""
    places = sorted((c for c in columns if c.place < 100), key=lambda column: column.place)
    if in_order and len(places) < 2:
        uses = _uses(columns)
        worded = [c for c in columns if not c.values and any(uses[a] > 1 for a in c.answers)]
        places = [column for column in columns if column.grid is not None] or worded
    rows = [list(filter(None, row)) for row in zip(*(c.cells for c in places), strict=True)]
    once_each = all(len(set(row)) == len(row) for row in rows)
    answers = (answer for column in places for answer in column.answers)
    are_titles = mostly(lambda answer: not rating(answer) <= max(10, len(places)), answers)
    return places if len(places) > 1 and once_each and are_titles else []


def song_columns(columns: list[Column], is_form: bool, labels: Labels) -> list[Column]:
    """Songs share one scale, which sets them apart from comments, ages and roll numbers."""
    uses = _uses(columns)

    def is_on_a_scale(answer: str) -> object:
        shared = uses[answer] > 1 or plain(answer) in labels
        return shared or not isnan(rating(answer)) or word_value(answer)

    scaled = [column for column in columns if mostly(is_on_a_scale, column.answers)]
    rated = [column for column in scaled if column.values]
    grids = {c.grid for c in rated} - {None} or {c.grid for c in columns if c.answers} - {None}
    in_grids = [column for column in columns if column.grid in grids]
    chosen = _on_one_scale([column for column in rated if column.grid is None])
    if in_grids and (len(in_grids) >= len(chosen) or any(len(str(q).split()) > 3 for q in grids)):
        return in_grids
    for column in in_grids:  # not a grid after all, but "Home [Live]" and "Home [Demo]"
        column.grid, column.title = None, column.heading
    worded = [column for column in scaled if not column.values]
    chosen = worded if len(worded) > len(chosen) else chosen + in_grids
    spots = [i for i, column in enumerate(columns) if column in chosen]
    given = {cell for column in chosen for cell in column.cells}

    def is_unrated_song(i: int, column: Column) -> bool:
        # An empty question before or after a form's songs is more likely one for comments.
        inside = not is_form or spots[0] < i < spots[-1]
        if column.answers:
            return not column.values and given.issuperset(column.answers)
        return inside or mostly(given.__contains__, column.cells)

    return [c for i, c in enumerate(columns) if spots and (c in chosen or is_unrated_song(i, c))]


def _uses(columns: list[Column]) -> Counter[str]:
    """In how many columns each answer occurs."""
    return Counter(answer for column in columns for answer in set(column.answers))


def _on_one_scale(columns: list[Column]) -> list[Column]:
    columns = [column for column in columns if median_low(column.values) <= 100]
    if not columns or is_ranking(np.array([list(map(rating, c.cells)) for c in columns]).T):
        return columns
    usual = median_low(max(column.values) for column in columns)
    top = 7 if usual <= 5 and len(columns[0].cells) > 4 else 10 if usual <= 10 else 100
    kept = []
    for column in columns:
        values = column.values
        beyond = sum(value > top for value in values)
        all_differ = len(set(values)) == len(values) > 5
        is_roll = all_differ and (beyond or usual < max(values) == len(values))
        if is_roll or 3 * beyond > len(values):
            continue
        if max(values) > max(top, 10):
            raise CourseError(
                f"Some numbers under {a_few([column.heading])} are far above the other ratings: "
                f"mend them, or {CHOOSE_SONGS}."
            )
        kept.append(column)
    return kept
