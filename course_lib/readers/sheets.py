"""Turn a CSV, TSV or xlsx file into columns of text, and text into numbers."""

import csv
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice, zip_longest
from math import isnan, nan
from statistics import median_high
from zipfile import ZipFile

import chardet

from course_lib.errors import CourseError
from course_lib.readers.files import File, Source, files_in, require_within, unless_damaged
from course_lib.readers.report import Result, WrongKind

# Among all encodings, a few short titles are too little to choose by.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp932", "cp949"]
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", re.I)
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([., '])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")
DATE = re.compile(r"\d{1,4}([-/.]) ?\w{1,3}\1 ?\d{2,4}|\d\d? \w{3,}\.? \d{4}|\d{4}[年년]")


@dataclass(frozen=True, repr=False)
class Sheet:
    headings: list[str]
    columns: list[Sequence[str]]
    row_numbers: list[int]  # as a spreadsheet shows them
    separator: str

    def require_headings(self) -> None:
        """A comma in a title that is not in quotes pushes the rest of its row to the right."""
        if not self.headings[-1]:
            row = next(
                n for n, cell in zip(self.row_numbers, self.columns[-1], strict=True) if cell
            )
            raise CourseError(
                f"Row {row} has more cells than there are headings: "
                "put a title that has a comma in quotation marks, or add the heading."
            )


def read_table(source: Source, encoding: str | None, read: Callable[[Sheet], Result]) -> Result:
    files = list(islice(files_in(source, Counter()), 2))
    if len(files) != 1:
        found = "several tables" if files else "no CSV, TSV or xlsx table"
        raise CourseError(f"This zip or folder holds {found}: give the one file that you want.")
    if files[0].is_json:
        raise CourseError("This is JSON, not a table: read a listening history with read_plays.")
    return first_fitting_sheet(files[0], encoding, read)


def first_fitting_sheet(
    file: File, encoding: str | None, read: Callable[[Sheet], Result]
) -> Result:
    require_within("bytes in one table", len(file.content))
    is_workbook = file.content.startswith(b"PK\x03\x04")
    complaints = []
    for sheet in _workbook(file.content) if is_workbook else [_csv(file.content, encoding)]:
        try:
            if sheet:
                return read(sheet)
        except WrongKind as complaint:
            complaints.append(complaint)
    raise complaints[0] if complaints else WrongKind("The file is empty: export it again.")


def decode(content: bytes, encoding: str | None) -> str:
    try:
        return content.decode(encoding or "").removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise CourseError(
            "The file is not text in the expected encoding: save it as xlsx or CSV UTF-8, "
            'or name its encoding, such as encoding="cp932".'
        ) from None


def plain(text: str) -> str:
    """Without letter case, full-width forms or odd spaces, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'").split())


def simplified(heading: str) -> str:
    """Letters and digits alone, so that `Track Name` and `track_name` are the same."""
    return re.sub(r"[\W_]", "", plain(heading))


def find_column(pattern: str, names: Sequence[str]) -> int | None:
    """The column whose simplified heading fits the earliest of the pattern's choices."""
    choices = re.split(r"\|(?![^(]*\))", pattern)
    return next((i for c in choices for i, name in enumerate(names) if re.fullmatch(c, name)), None)


def number(cell: str, grouped: bool = False) -> float:
    """NaN unless the cell is a number. `grouped` says that 1,204 or 1.204 is over a thousand."""
    text = cell if NUMBER.fullmatch(cell) else plain(cell).replace("−", "-").strip("'% ")
    groups = THOUSANDS.fullmatch(text)
    if groups and (grouped or groups[2] or groups[3] or groups[1] in " '"):
        text = text.replace(groups[1], "")
    text = text.replace(",", ".")
    return float(text) if NUMBER.fullmatch(text) else nan


def is_number(cell: str) -> bool:
    return not isnan(number(cell))


def mostly(test: Callable[[str], object], cells: Iterable[str]) -> bool:
    """Whether over half of the first filled cells pass."""
    passed = [bool(test(cell)) for cell in islice(filter(None, cells), 200)]
    return 2 * sum(passed) > len(passed)


def _csv(content: bytes, encoding: str | None) -> Sheet | None:
    if not encoding:
        found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
        encoding = found["encoding"]
    text = unicodedata.normalize("NFC", decode(content, encoding)).replace("\xa0", " ")
    declared = re.match(r'"?sep=(.)[^\r\n]*', text, re.I)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max("\t;,|", key=lambda mark: _fit(mark, text))
    require_within("rows", text.count("\n"))
    require_within("cells", text.count(separator))
    rows = csv.reader(StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _sheet(rows, separator)
    except csv.Error:
        raise CourseError(
            f"A quotation mark is out of place at or before line {rows.line_num}: "
            "mend it, or open the file in a spreadsheet and save it again."
        ) from None


def _fit(separator: str, text: str) -> tuple[int, int, int]:
    """How many of the first rows it splits, and how many of those into equally many cells."""
    rows = csv.reader(StringIO(text[:100_000], None), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 50) if len(row) > 1)
    return widths.total() + max(widths.values(), default=0), widths.total(), min(widths, default=0)


def _workbook(content: bytes) -> Iterator[Sheet | None]:
    import openpyxl  # slow to load, and most files do without it

    with unless_damaged("workbook"):
        entries = ZipFile(BytesIO(content)).filelist
        require_within("files in one zip or folder", len(entries))
        require_within("bytes in one table", sum(entry.file_size for entry in entries))
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
        for page in book.worksheets:
            if page.sheet_state == "visible":
                page.reset_dimensions()  # some programs state a wrong size
                with warnings.catch_warnings(action="ignore"):
                    sheet = _sheet((list(map(_cell_text, row)) for row in page.values), "")
                yield sheet


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else unicodedata.normalize("NFC", str(value)).replace("\xa0", " ")


def _sheet(lines: Iterable[list[str]], separator: str) -> Sheet | None:
    rows, cells = {}, 0
    for row_number, line in enumerate(lines, 1):
        cells += len(line)
        require_within("rows", row_number)
        require_within("cells", cells)
        row = list(map(str.strip, line))
        while row and not row[-1]:
            row.pop()
        if row:
            rows[row_number] = row
    if not rows:
        return None
    width = max(map(len, rows.values()))
    require_within("columns", width)
    require_within("cells", width * len(rows))
    margin = min(row.index(next(filter(None, row))) for row in rows.values())
    top = _heading_row({n: row[margin:] for n, row in islice(rows.items(), 50)})
    body = {n: row for n, row in rows.items() if n > top and row != rows[top]}
    columns = list(zip_longest(rows[top], *body.values(), fillvalue=""))[margin:]
    headings = [" ".join(column[0].split()) for column in columns]
    return Sheet(headings, [c[1:] for c in columns], list(body), separator)


def _heading_row(rows: dict[int, list[str]]) -> int:
    """The first row that spans most of the table: titles and notes above it are shorter."""
    width = median_high([len(row) for row in rows.values() if len(row) > 1] or [1])
    spanning = (n for n, row in rows.items() if 3 * len(row) > 2 * width and any(row[:-1]))
    return next(spanning, min(rows))
