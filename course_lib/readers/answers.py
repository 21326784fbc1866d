"""Turn the answers to one survey question into ratings, where higher is better."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import isnan, nan

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.inputs import Array
from course_lib.readers.sheets import is_number, mostly, number, plain
from course_lib.readers.words import PLACE, PLACE_WORDS, RATING, UNKNOWN, WORD_SCALE

Labels = Mapping[str, float | None]

NEEDS_LABELS = (
    "Some answers are words whose order is not known: give their values, as in "
    'labels={"Awful": 1, "Fine": 2, "Great": 3, "Never heard it": None}'
)


def place(text: str) -> float:
    """The 2 in "2nd", "Second choice" or "2位", or NaN."""
    text = plain(text).removeprefix("your ")
    if found := PLACE.fullmatch(text):
        return float(found[1] or found[2])
    word = re.sub(" (choice|place)$", "", text)
    return PLACE_WORDS.index(word) + 1 if word in PLACE_WORDS else nan


def rating(cell: str) -> float:
    """The number in "4", "5 - Love it", "★★★" or "1st", or NaN."""
    text = plain(cell)
    if not isnan(value := number(text)):
        return value
    if found := RATING.fullmatch(text):
        return nan if UNKNOWN.fullmatch(text) else float(found[found.lastindex or 0])
    return len(re.findall("[★⭐]", text)) if re.fullmatch("[★⭐☆\ufe0f]+", text) else place(text)


def is_unknown(cell: str) -> bool:
    return bool(UNKNOWN.fullmatch(plain(cell)))


def grid_ratings(cells: pd.DataFrame, best: str | None, labels: Labels) -> pd.DataFrame:
    """A column per song, with a number, a place or a word in each cell."""
    answers = set(cells.to_numpy().ravel())
    values = {a: labels.get(plain(a), rating(a)) for a in answers}
    words = {
        a for a in answers if plain(a) not in labels and isnan(rating(a)) and not is_unknown(a)
    }
    worth = {word: word_value(word) for word in words}
    if all(pd.isna(value) for value in values.values()):
        if None in worth.values() or len(set(worth.values())) < len({*map(plain, words)}):
            raise CourseError(f'{NEEDS_LABELS}, or best="low" if the columns are places 1, 2, 3.')
        values |= worth
    elif len({*map(plain, words)}) > 1 or any(worth.values()):
        # One word among numbers is the teacher's own "don't know". More may be the scale's ends.
        raise CourseError(f"{NEEDS_LABELS}.")
    ratings = cells.map(values.get).astype(float)
    written = [answer for answer in answers if not isnan(rating(answer))]
    in_places = not labels and mostly(lambda a: not is_number(a) and place(a) > 0, written)
    ranked = in_places or (not any(worth.values()) and is_ranking(ratings.to_numpy()))
    if ranked and not (best or in_places or labels):
        raise CourseError(
            "Every row is a ranking, and numbers alone do not say which end is best: "
            'use best="low" if 1 is the favourite, or best="high" if the highest number is.'
        )
    if best == "low" or (in_places and not best):
        top = ratings.max().max()
        return (max(top, cells.shape[1]) + 1 if ranked else top + ratings.min().min()) - ratings
    return ratings


def word_value(word: str) -> int | None:
    text = re.sub(r"^i | (it|den)\b|[!.]", "", plain(word))
    return next((n for n, words in enumerate(WORD_SCALE, 1) if re.fullmatch(words, text)), None)


def is_ranking(ratings: Array) -> bool:
    """No row uses a place twice, though some may leave songs out."""
    rows = [sorted(row[~np.isnan(row)]) for row in ratings if not np.isnan(row).all()]
    places = set(range(1, ratings.shape[1] + 1))
    return (
        any(len(row) > 1 for row in rows)
        and all(len(places.intersection(row)) == len(row) for row in rows)
        and 2 * sum(row[-1] == len(row) for row in rows) > len(rows)
    )


def order_ratings(orders: Sequence[Sequence[str]], best: str | None = None) -> pd.DataFrame:
    """From each person's titles, best first. Of N songs, the first gets N."""
    titles = list(dict.fromkeys(title for order in orders for title in order if title))
    rows = [
        {title: n + 1 if best == "high" else len(titles) - n for n, title in enumerate(order)}
        for order in orders
    ]
    return pd.DataFrame(rows, columns=titles, dtype=float)


def ranking_cells(cells: Sequence[str], songs: Sequence[str]) -> list[list[str]] | None:
    """The orders in cells such as `B;A;C;`, unless the cells are something else."""
    named = "".join(f"{re.escape(song)}(?=;|$)|" for song in sorted(songs, key=len, reverse=True))
    for title in (named + "(?:[^;]|; )+", "[^;]+"):  # a space shows a semicolon to be in a title
        orders = [[t.strip() for t in re.findall(title, cell) if t.strip()] for cell in cells]
        given = [order for order in orders if order]
        # Ticked boxes look alike, but differ in which titles they hold and never in their order.
        if len({frozenset(order) for order in given}) == 1 and len(given[0]) > 1:
            distinct = {tuple(order) for order in given}
            if (
                not songs
                and len(distinct) > 4
                and set.intersection(*({*pairwise(o)} for o in given))
            ):
                raise CourseError(
                    "Two titles follow each other in every ranking, so they may be one title "
                    'with a semicolon in it: list the titles, as in songs=["A;B", "C"].'
                )
            return orders if len(distinct) > 1 or any(c.endswith(";") for c in cells) else None
    return None
