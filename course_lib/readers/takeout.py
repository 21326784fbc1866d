"""Take the words that Google Takeout puts round YouTube's titles off again."""

import re
from os.path import commonprefix

import pandas as pd

from course_lib.readers.formats import FORMATS
from course_lib.readers.sheets import mostly


def bare_names(rows: pd.DataFrame) -> pd.DataFrame:
    """A removed track has no artist, and gets no title."""
    titles = rows.title.str.replace("\xa0", " ")
    named = sorted(set(titles[rows.artist != ""]))
    # A removed video has its address for a title, which shows the wording in any language.
    removed = [
        t.replace(url, "{}") for t, url in zip(titles, rows.link, strict=True) if url and url in t
    ]
    for wording in [*removed[:1], *FORMATS["takeout"]["watched"], _shared_words(named)]:
        pattern = re.escape(wording).replace(r"\{\}", "((?s:.+))", 1)
        if mostly(re.compile(pattern).fullmatch, named):
            titles = titles.str.replace(f"^{pattern}$", r"\1", regex=True)
            break
    artists = rows.artist.str.replace(FORMATS["takeout"]["topic"], "", regex=True)
    return rows.assign(title=titles.where(rows.artist != "", ""), artist=artists)


def _shared_words(titles: list[str]) -> str:
    """The whole words that begin and end every title, if there are enough titles to tell."""
    if len(titles) < 2:
        return "{}"
    before = commonprefix(titles)  # noqa: RUF071 (these are not paths)
    after = commonprefix([title[::-1] for title in titles])[::-1]  # noqa: RUF071
    return re.sub(r"\S*$", "", before) + "{}" + re.sub(r"^\S*", "", after)
