"""Tell which columns of a survey are about songs."""

import re
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from course_lib.errors import CourseError
from course_lib.readers.answers import WORDS, is_ranking, is_unknown, place, rating, word_value
from course_lib.readers.formats import fits, plain
from course_lib.readers.report import a_few
from course_lib.readers.sheets import mostly, number

GOOGLE_GRID = re.compile(r"(.*?) ?\[((?:[^\[\]]|\[[^\[\]]*\])+)\]")  # Question [Song [Live]]
MICROSOFT_GRID = re.compile(r"(.{4,}?)\.([^\s.].*)")  # Question.Song
QUIZ_MARK = re.compile("({0}) - .*|.+ \\[({0})\\]".format("|".join(WORDS["quiz_marks"])))
NOT_A_SONG = [f"({'|'.join(WORDS['lead_in'])}){{,4}} ({'|'.join(WORDS['not_a_song'])}) \\d?"]
CHOOSE_SONGS = 'name the columns to read, as in songs=["First title", "Second title"]'


def grid_titles(headings: Iterable[str], layout: re.Pattern[str]) -> dict[str, str]:
    """The song in each heading of a grid. One such heading alone is a title with brackets."""
    matches = {h: found for h in headings if (found := layout.fullmatch(h[:500]))}
    sizes = Counter(found[1] for found in matches.values())
    return {h: m[2].strip() for h, m in matches.items() if sizes[m[1]] > 1 or not m[1]}


def may_be_a_song(heading: str) -> bool:
    without_hint = re.sub(r"\(.*\)", "", heading[:200])
    return heading not in ("", "#") and not fits(NOT_A_SONG, without_hint)


def place_columns(table: pd.DataFrame, titles: dict[str, str], in_order: bool) -> list[str]:
    """The columns of a turned-round ranking, whose cells hold titles, from first place to last."""
    names = pd.Series({heading: titles.get(heading, heading) for heading in table}, dtype=object)
    places = names.map(place).fillna(names.map(number)).dropna().sort_values()
    found = list(places.index) if len(places) > 1 or not in_order else list(titles or table)
    rows = [list(filter(None, row)) for row in table[found].to_numpy()]
    once_each = all(len(set(row)) == len(row) for row in rows)
    uses = Counter(cell for row in rows for cell in row if not is_unknown(cell))
    are_titles = mostly(lambda cell: not rating(cell) <= max(10, len(found)), uses.elements())
    shared = len(rows) == 1 or all(mostly(lambda cell: uses[cell] > 1, table[h]) for h in found[:1])
    return found if len(found) > 1 and once_each and are_titles and shared else []


def song_columns(table: pd.DataFrame, grid: dict[str, str], is_form: bool) -> list[str]:
    """Songs share one scale, which sets them apart from comments, ages and roll numbers."""
    answers = table.mask(table.map(is_unknown), "")
    numbers = table.map(rating)
    uses = Counter(answer for heading in table for answer in set(answers[heading]))

    def is_on_a_scale(answer: str) -> object:
        return uses[answer] > 1 or rating(answer) >= 0 or word_value(answer)

    scaled = [heading for heading in table if mostly(is_on_a_scale, answers[heading])]
    in_words = [heading for heading in scaled if numbers[heading].isna().all()]
    in_numbers = _on_one_scale(numbers[scaled].drop(columns=in_words))
    chosen = max(in_numbers, in_words, key=len)
    if len(grid) >= len(set(chosen) - grid.keys()):
        chosen = [h for h in grid if h in in_numbers] or [h for h in grid if any(answers[h])]
    if not chosen:
        return []
    # Nobody may know a song, but an empty question at either end of a form is for comments.
    inside = table.loc[:, chosen[0] : chosen[-1]] if is_form else table
    given = set(table[chosen].to_numpy().flat) | {""}
    unrated = [h for h in table if numbers[h].isna().all() and given.issuperset(answers[h])]
    chosen += [h for h in unrated if h in inside or h in grid or mostly(is_unknown, table[h])]
    chosen += [h for h in unrated if h in in_words]
    return [heading for heading in table if heading in chosen]


def _on_one_scale(numbers: pd.DataFrame) -> list[str]:
    """A column that counts the people, or is often above the others' scale, is about people."""
    numbers = numbers.loc[:, numbers.median() <= 100]
    if numbers.empty or is_ranking(numbers):
        return list(numbers)
    usual, people = numbers.max().quantile(interpolation="lower"), len(numbers)
    top = 7 if usual <= 5 and people > 4 else 10 if usual <= 10 else 100
    everyone = list(range(1, people + 1))
    kept = []
    for heading, values in numbers.items():
        is_roll = (sorted(values) if people > max(usual, 5) else list(values)) == everyone
        if (is_roll and people > 3) or 3 * (values > top).sum() > values.count():
            continue
        if values.max() > max(top, 10):
            raise CourseError(
                f"Some numbers under {a_few([heading])} are far above the other ratings: "
                f"mend them, or {CHOOSE_SONGS}."
            )
        kept.append(heading)
    return kept


def is_quiz_mark(heading: str) -> bool:
    return bool(QUIZ_MARK.fullmatch(plain(heading)))
