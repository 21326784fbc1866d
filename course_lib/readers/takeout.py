"""Take the words that Google Takeout puts round YouTube's titles off again."""

import re
from os.path import commonprefix

from course_lib.readers.services import TOPIC, WATCHED, Facts
from course_lib.readers.sheets import mostly


def bare_names(facts: Facts) -> Facts:
    """A removed track has no artist, and gets no title."""
    titles = [str(title or "").replace("\xa0", " ") for title in facts["title"]]
    rows = list(zip(titles, facts["artist"], facts["link"], strict=True))
    named = sorted({title for title, artist, _ in rows if artist})
    # A removed video has its address for a title, which shows the wording in any language.
    removed = (title.replace(link, "{}") for title, _, link in rows if link and link in title)
    wordings = [next(removed, ""), *WATCHED.split("|"), _shared_words(named)]
    patterns = (re.compile(re.escape(w).replace(r"\{\}", "(.+)", 1), re.S) for w in wordings)
    wording = next((p for p in patterns if p.groups and mostly(p.fullmatch, named)), None)
    bare = {t: found[1] if wording and (found := wording.fullmatch(t)) else t for t in named}
    return {
        "title": [bare[title] if artist else None for title, artist, _ in rows],
        "artist": [TOPIC.sub("", artist or "") for _, artist, _ in rows],
    }


def _shared_words(titles: list[str]) -> str:
    """The whole words that begin and end every title, if there are enough titles to tell."""
    if len(titles) < 2:
        return "{}"
    before = commonprefix(titles)  # noqa: RUF071 (these are not paths)
    after = commonprefix([title[::-1] for title in titles])[::-1]  # noqa: RUF071
    return re.sub(r"\S*$", "", before) + "{}" + re.sub(r"^\S*", "", after)
