"""What differs between the services that export a listening history."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Facts = dict[str, Sequence[Any]]  # a column for each of title, artist, time and so on

# Headings are compared without case, spaces or punctuation.
TITLE = (
    "trackname|songtitle|songname|tracktitle|title|song|track|songs|titel|sang|sangtitel|lied|låt|"
    "titre|chanson|título|canción|titolo|曲名|曲|楽曲|楽曲名|タイトル|제목|곡|곡명|곡제목|노래|노래제목|"
    "トラック名|låtensnamn|nomdutitre|nombredelacanción|nummernaam"
)
ARTIST = (
    "artistnames?|artistsname|trackartist|artists?|band|singer|kunstner|künstler(namen?)?|"
    "interpret|artiste|artista|アーティスト名?|歌手名?|아티스트|가수|artistensnamn|nomsdelartiste|"
    "nombresdelartista|naamvanartiest"
)
LISTENER = (
    "(listener|user|person|student|pupil)(id|name)?|name|who|lytter|bruger|elev|navn|hörer|"
    "リスナー|ユーザー名?|名前|氏名|生徒|청취자|사용자|이름|학생"
)
COUNT = (
    "counts?|plays|playcounts?|timesplayed|listens|scrobbles|streams|weight|antal(afspilninger)?|"
    "afspilninger|anzahl|回数|再生回数|再生数|횟수|재생횟수|재생수"
)


@dataclass(frozen=True)
class Service:
    """Where each fact is kept: a heading, or in JSON a key, with dots between nested keys.

    A file is from this service if it has all that it `needs`. Rows with a time are events, so
    an exact repeat is an error of the export. A row of another `kind` than `music` is left out.
    """

    name: str
    needs: dict[str, str]
    extras: dict[str, str] = field(default_factory=dict)
    music: str = ""


SPOTIFY_EXTENDED = Service(
    "Spotify extended history",
    {"title": "master_metadata_track_name", "milliseconds": "ms_played"},
    {
        "artist": "master_metadata_album_artist_name",
        "time": "ts",
        "private": "incognito_mode",
        "listener": "username",
    },
)
SPOTIFY_ACCOUNT = Service(
    "Spotify account data",
    {"title": "trackName", "artist": "artistName", "milliseconds": "msPlayed"},
    {"time": "endTime"},
)
LISTENBRAINZ = Service(
    "ListenBrainz",
    {"title": "track_metadata.track_name"},
    {"artist": "track_metadata.artist_name", "time": "listened_at", "listener": "user_name"},
)
YOUTUBE = Service(
    "YouTube Music",
    {"title": "title", "kind": "header"},
    {"artist": "subtitles.0.name", "time": "time", "link": "titleUrl"},
    music="youtube music",
)
APPLE = Service(
    "Apple Music",
    {"title": "trackdescription", "count": "playcount"},
    {"time": "dateplayed", "kind": "mediatype"},
    music="audio",
)
LASTFM = Service(
    "Last.fm",
    {"title": "track", "artist": "artist", "album": "album", "time": "uts|utctime|date.*"},
    {"listener": LISTENER, "count": COUNT},
)
PLAIN = Service(
    "a plain table", {}, {"title": TITLE, "artist": ARTIST, "listener": LISTENER, "count": COUNT}
)
JSON_SERVICES = [SPOTIFY_EXTENDED, SPOTIFY_ACCOUNT, LISTENBRAINZ, YOUTUBE]
TABLE_SERVICES = [APPLE, LASTFM, PLAIN]

# Google Takeout puts words round each title, and after the artist, in the account's language.
WATCHED = (
    "Watched {}|{} を視聴しました|{}を視聴しました|{} 을(를) 시청했습니다.|{}을(를) 시청했습니다.|"
    "{} angesehen|Så på {}|Så {}|Tittade på {}|Vous avez regardé {}|Has visto {}|Hai guardato {}"
)
TOPIC = re.compile(r"\s[-\u2013]\s(Topic|Th?ema|Emne|Ämne|Sujet|Onderwerp|トピック|주제)$")

# Files whose paths differ only in this are parts of one person's export.
PART = re.compile(
    r"((Spotify Account Data|Spotify Extended Streaming History|MyData)/)?"
    r"(StreamingHistory(_music_)?\d+|Streaming_History_Audio[\d_-]*|endsong[\d_]*)"
    r"|(listens/)?(\d{4}/)?(?<![^/])\d\d?(?=\.jsonl$)",
    re.I,
)
HISTORY = re.compile(
    rf"({PART.pattern})[^/]*$|Daily Tracks[^/]*$|watch-history[^/]*$|\.zip$"
    r"|(Takeout[^/]*/|^)[^/]*YouTube[^/]*/([^/]+/)?[^/]+\.json$",  # translated names
    re.I,
)
EXPORT_FOLDER = re.compile(
    r"(^|/)(Spotify (Account|Extended|Technical)|my_spotify_data|MyData/|Takeout[-/]|"
    r"listenbrainz_[^/]*/|Apple[ _](Music|Media|ID|Account)[ _])",
    re.I,
)
ACCOUNT_FILE = re.compile(
    r"(^|/)(user(data|address)?|identi(ty|fiers)|playlist\d+|your\w+|follow|inferences|payments|"
    r"marquee|feedback|pinned_recording|streaming_?history_(video|podcast|audiobook)[^/]*)\.jsonl?$"
    r"|search(queries|-history)[^/]*$"
    r"|YouTube.*/[^/]*(such|søg|sök|zoek|recherch|ricerc|búsq|pesquis|検索|검색)[^/]*\.json$",
    re.I,
)


def is_account_file(path: str) -> bool:
    """In a service's own folders, everything but the listening history counts as one."""
    return bool(
        ACCOUNT_FILE.search(path) or (EXPORT_FOLDER.search(path) and not HISTORY.search(path))
    )
