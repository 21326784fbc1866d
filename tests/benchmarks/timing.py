"""Measure time and peak memory, and print rows of a Markdown table. Linux only."""

import contextlib
import ctypes
import gc
import io
import re
import statistics
import time
from pathlib import Path
from typing import NamedTuple

STATUS = "print(open('/proc/self/status').read())"


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None


def peak_megabytes(status):
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1000


def cost(work, repeats=5):
    """The median time, and the peak memory of this whole process meanwhile."""
    time.sleep(0.3)  # the last job's matrix threads spin for a while
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # hand back what earlier jobs have freed
    Path("/proc/self/clear_refs").write_text("5")
    times = []
    for _ in range(repeats):
        with contextlib.redirect_stdout(io.StringIO()):
            began = time.perf_counter()
            work()
            times.append(time.perf_counter() - began)
    return Cost(statistics.median(times), peak_megabytes(Path("/proc/self/status").read_text()))


def heading(title, *columns):
    columns = columns or ("Work", "Seconds", "MB", "Peer", "Seconds", "MB", "Times as fast")
    rules = (":--" if name in ("Work", "Peer") else "--:" for name in columns)
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'|'.join(rules)}|")


def figure(value):
    return "" if value is None else f"{float(f'{value:.3g}'):,f}".rstrip("0").rstrip(".")


def row(*cells):
    print(f"| {' | '.join(c if isinstance(c, str) else figure(c) for c in cells)} |", flush=True)


def report(work, ours, peer, theirs):
    row(work, *ours, peer, *theirs, theirs.seconds / ours.seconds)
