"""Run the text sources in notebooks/source and store them, with outputs, in notebooks.

uv run scripts/build_lessons.py [NAME ...]
"""

import sys
import tempfile
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient

from course_lib.bundled import NOTEBOOKS
from course_lib.views.live import WIDGET_TYPE

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def build(source: Path) -> None:
    notebook = jupytext.read(source)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, kernel_name="python3", coalesce_streams=True)
        client.record_timing = client.store_widget_state = False
        client.execute(cwd=scratch)
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            # Without its kernel a widget can only show an error. The still picture follows it.
            output.get("data", {}).pop(WIDGET_TYPE, None)
    text = nbformat.writes(notebook) + "\n"
    (NOTEBOOKS / f"{source.stem}.ipynb").write_text(text, encoding="utf-8", newline="\n")
    print(f"Built {source.stem}")


if __name__ == "__main__":
    for path in sorted((NOTEBOOKS / "source").glob("*.md")):
        if path.stem.startswith(tuple(sys.argv[1:] or [""])):
            build(path)
