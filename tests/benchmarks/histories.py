"""Invented Spotify histories, for timing `read_plays`."""

import json
from datetime import datetime, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np


def write_history(folder, rows=300_000, rows_per_part=15_000, seed=0):
    """Write ten years of an invented Spotify extended history, and return its parts."""
    rng = np.random.default_rng(seed)
    songs = (40_000 * rng.random(rows) ** 3).astype(int).tolist()
    lengths = rng.integers(0, 300_000, rows).tolist()
    times = [datetime(2015, 1, 1) + timedelta(days=3652 * n / rows) for n in range(rows)]
    folder.mkdir(parents=True, exist_ok=True)
    parts = []
    for start in range(0, rows, rows_per_part):
        chosen = slice(start, start + rows_per_part)
        records = list(map(record, songs[chosen], lengths[chosen], times[chosen]))
        parts.append(folder / f"Streaming_History_Audio_{times[start].year}_{len(parts)}.json")
        parts[-1].write_text(json.dumps(records, indent=2, ensure_ascii=False), encoding="utf-8")
    return parts


def record(song, milliseconds, when):
    unused = ["episode_name", "episode_show_name", "spotify_episode_uri", "offline_timestamp"]
    unused += [f"audiobook_{fact}" for fact in ("title", "uri", "chapter_uri", "chapter_title")]
    return {
        "ts": f"{when:%Y-%m-%dT%H:%M:%SZ}",
        "platform": "Android OS 14 API 34 (Invented, Phone)",
        "ms_played": milliseconds,
        "conn_country": "ZZ",
        "ip_addr": "192.0.2.7",
        "master_metadata_track_name": f"{'Invented song' if song % 20 else '夜の電車'} {song}",
        "master_metadata_album_artist_name": f"Invented artist {song // 8}",
        "master_metadata_album_album_name": f"Invented album {song // 4}",
        "spotify_track_uri": f"spotify:track:{song:022}",
        "reason_start": "trackdone",
        "reason_end": "trackdone",
        **dict.fromkeys(unused),
        **dict.fromkeys(["shuffle", "skipped", "offline", "incognito_mode"], False),
    }


def load_bare(parts):
    for part in parts:
        json.loads(part.read_bytes())


def zipped(parts, folder):
    with ZipFile(folder / "history.zip", "w", ZIP_DEFLATED) as archive:
        for part in parts:
            archive.write(part, part.name)
    return folder / "history.zip"
