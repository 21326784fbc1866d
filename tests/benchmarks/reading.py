"""Time read_plays beside a bare json.loads, in CPU seconds, and print a Markdown table.

uv run python -m tests.benchmarks.reading
"""

import json
import tempfile
import time
import tracemalloc
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from course_lib import read_plays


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


def measure(name, work, repeats=3):
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"| {name} | {min(times):.2f} s | {peak / 1e6:.0f} MB |", flush=True)


def main(folder):
    parts = write_history(folder / "one")
    with ZipFile(folder / "one.zip", "w", ZIP_DEFLATED) as archive:
        for part in parts:
            archive.write(part, part.name)
    sizes = [part.stat().st_size / 1e6 for part in parts]
    print(f"{sum(sizes):.0f} MB in {len(parts)} parts, the largest {max(sizes):.0f} MB\n")
    print("| Work | CPU time | Peak memory |\n|:--|--:|--:|")
    measure("`json.loads` of each part", lambda: load_bare(parts))
    measure("`read_plays` of the folder", lambda: read_plays(folder / "one"))
    measure("`read_plays` of the zip", lambda: read_plays(folder / "one.zip"))
    people = [write_history(folder / str(n), 30_000, seed=n)[0].parent for n in range(30)]
    measure("3 listeners of 30,000 rows each", lambda: read_plays(*people[:3]))
    measure("30 listeners of 30,000 rows each", lambda: read_plays(*people), repeats=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
