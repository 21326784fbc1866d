"""Time each feature beside its peer, in one run, and print a Markdown table.

    uv run python -m tests.benchmarks.speed [WORD ...]

Words choose among: functions, scale, commands, notebooks, widgets.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import sync_playwright
from scipy.sparse.linalg import svds
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics.pairwise import cosine_similarity

from course_lib import comparison, datasets, geometry, kmeans, lsa, similarity, simulate, starts
from course_lib.execution import execute
from tests.browser.lab import Lab, find_chromium, serve
from tests.lessons import LESSONS, stored

PLAIN_NOTEBOOK = """import ipywidgets, pandas, sklearn.cluster, matplotlib.pyplot as plt
plt.plot([1, 2])"""
INTERACT = """import ipywidgets, matplotlib.pyplot as plt
@ipywidgets.interact(n=(0, 20))
def draw(n=0):
    plt.scatter(range(15), [x * n % 7 for x in range(15)])
    plt.show()"""
# Milliseconds from a key press on the slider until the new picture has loaded.
PRESS = """(handle, key) => new Promise(done => {
    const began = performance.now(), options = {capture: true, once: true};
    document.addEventListener('load', () => done(performance.now() - began), options);
    handle.dispatchEvent(new KeyboardEvent('keydown', {key}));
})"""


def seconds(work, repeats=5):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def report(work, ours, peer, theirs):
    print(f"| {work} | {ours:.2g} | {peer} | {theirs:.2g} | {theirs / ours:.2g} |", flush=True)


def time_kmeans(points, k):
    start = starts.random_groups(len(points), k)
    centres = np.array([kmeans.group_midpoint(points, start, group) for group in range(k)])
    theirs = seconds(lambda: KMeans(k, init=centres, n_init=1, tol=0).fit(points))
    ours = seconds(lambda: kmeans.fit(points, k, start))
    report(f"`kmeans.fit`, {len(points):,} points, k = {k}", ours, "`KMeans`, same start", theirs)


def time_plays(counts, repeats):
    size, weights = "{:,} × {:,}".format(*counts.shape), similarity.tfidf(counts)
    ours = seconds(lambda: lsa.embed(weights), repeats)
    theirs = seconds(lambda: TruncatedSVD(128, n_iter=10).fit_transform(weights), repeats)
    report(f"`lsa.embed`, {size}", ours, "`TruncatedSVD(128, n_iter=10)`", theirs)
    theirs = seconds(lambda: svds(weights.astype(np.float32), 128), repeats)
    report("The same", ours, "`svds`, float32", theirs)
    method = comparison.four_methods(counts, k=2)["TF-IDF"]
    ours = seconds(lambda: similarity.neighbours(method(50), 50))
    theirs = seconds(lambda: cosine_similarity(weights[[50]], weights)[0].argsort())
    report(f"One song's neighbours, {size}", ours, "`cosine_similarity`", theirs)


def functions():
    time_kmeans(datasets.fifteen_songs().points, 3)
    time_kmeans(geometry.rescale(datasets.catalogue().points), 8)
    time_kmeans(make_blobs(100_000, 9, centers=20, random_state=0)[0], 8)
    time_plays(simulate.plays(17_000, 1_900, 40, 50).counts, repeats=3)


def scale():
    time_plays(simulate.plays(29_959, 432_754, 300, 20).counts, repeats=1)


def commands():
    def python(code):
        subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as home:
        ours = seconds(lambda: python(f"import course_lib.cli as c; c.main(['copy', {home!r}])"))
    report(
        "`music-course copy`", ours, "`import sklearn`", seconds(lambda: python("import sklearn"))
    )


def notebooks():
    theirs = seconds(lambda: execute(new_notebook(cells=[new_code_cell(PLAIN_NOTEBOOK)])), 3)
    for name in LESSONS:
        ours = seconds(lambda name=name: execute(stored(name)), 1)
        report(f"Run All, {name}", ours, "imports and one plot", theirs)


def widgets():
    def press(handle):
        handle.scroll_into_view_if_needed()
        return statistics.median(handle.evaluate(PRESS, "ArrowRight") for _ in range(5)) / 1000

    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, sync_playwright() as p:
        lab = Lab(p.chromium.launch(executable_path=find_chromium()).new_page(), server)
        peer = new_notebook(cells=[new_code_cell(INTERACT)], metadata=stored(LESSONS[0]).metadata)
        nbformat.write(peer, Path(server["root_dir"]) / "peer.ipynb")
        lab.open("peer")
        lab.run_all()
        theirs = press(lab.page.get_by_role("slider"))
        for name, works in [
            ("02-k-means", ["K-means stepper", "3D view"]),
            ("01-midpoint", ["Moving point"]),
        ]:
            lab.open(name)
            lab.run_all()
            for work, widget in zip(works, lab.widgets.all(), strict=False):
                ours = press(widget.get_by_role("slider").first)
                report(f"{work}, key to picture", ours, "`interact` with pyplot", theirs)


if __name__ == "__main__":
    print("| Work | Seconds | Peer | Seconds | Times as fast |\n|:--|--:|:--|--:|--:|")
    for part in (functions, scale, commands, notebooks, widgets):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
