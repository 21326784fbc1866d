"""Turn a song table's columns into numbers, with energy and its like on 0 to 1."""

import re
from collections.abc import Sequence

import pandas as pd

from course_lib.errors import CourseError
from course_lib.readers.sheets import Sheet, mostly, number
from course_lib.readers.words import FEATURES, PERCENT, SHARES

TWO_READINGS = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")


def read_numbers(
    sheet: Sheet, chosen: dict[int, str], decimal: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """The chosen columns that are not mostly empty, and which are marked as percentages."""
    columns = {name: sheet.columns[i] for i, name in chosen.items()}
    if len(columns) < len(chosen):
        raise CourseError("Two columns of numbers have the same heading: rename or delete one.")
    numbers = {}
    for name, cells in columns.items():
        # No audio feature reaches a thousand, but elsewhere 1,204 can be read in two ways.
        doubtful = () if name in FEATURES else filter(None, map(TWO_READINGS.fullmatch, cells))
        if marks := {found[0]: found[1] for found in doubtful}:
            decimal = decimal or _decimal_mark(list(columns.values()), marks, sheet.separator)
        values = {cell: number(cell, marks.get(cell, decimal) != decimal) for cell in set(cells)}
        numbers[name] = [values[cell] for cell in cells]
    features = pd.DataFrame(numbers)[sorted(numbers, key=[*FEATURES, *numbers].index)]
    percentages = [
        name
        for i, name in chosen.items()
        if PERCENT.search(sheet.headings[i]) or mostly(PERCENT.search, columns[name])
    ]
    return features.loc[:, 2 * features.count() >= features.count().max()], percentages


def _decimal_mark(columns: list[Sequence[str]], doubtful: dict[str, str], separator: str) -> str:
    clear = (cell for cells in columns for cell in cells if not TWO_READINGS.fullmatch(cell))
    marks = {found[1] for cell in clear if (found := re.fullmatch(r"-?\d*([.,])\d+", cell))}
    usual = "," if separator == ";" else "."
    if len(marks) == 1:
        return marks.pop()
    if set(doubtful.values()) == {usual}:
        return usual
    raise CourseError(
        "A number written like 1,204 or 1.204 can be read in two ways: "
        'say which mark comes before the decimals, with decimal="." or decimal=",".'
    )


def on_zero_to_one(
    features: pd.DataFrame, percentages: list[str], scale: float | None
) -> tuple[pd.DataFrame, list[str]]:
    """The whole table decides the scale, since a column of 0s and 1s may be percentages too."""
    shares = [name for name in features if name in SHARES or name in percentages]
    highest, top = features[shares].max().max(), scale or 100
    divided, typed = [], []
    for name in shares:
        values = features[name].dropna()
        fractions = values.between(0, 1, inclusive="neither")
        if values.max() <= 1 and fractions.any():
            continue
        mixed = fractions.mean() > 0.5 and not (scale or name in percentages)
        if name in SHARES and (mixed or not values.between(0, top).all()):
            raise CourseError(
                f"The {name} runs from {values.min():g} to {values.max():g}, not on one scale of "
                "0 to 1 or 0 to 100: mend the numbers, or give the scale's top, as in scale=10."
            )
        if scale or highest > 10 or name in percentages:
            divided.append(name)
        elif highest > 1:
            typed.append(name)
    notes = {f"Divided by {top:g}": divided, "Not on 0 to 1 (scale=10 divides by 10)": typed}
    return (
        features.assign(**{name: features[name] / top for name in divided}),
        [f"{note}: {', '.join(names)}" for note, names in notes.items() if names],
    )
