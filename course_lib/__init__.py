"""The algorithms, data, pictures and exercises of the music recommendation course."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    # The readers need pandas, which is too slow to load with every `import course_lib`.
    if name in ("read_songs", "read_survey", "read_plays"):
        return getattr(import_module(f"course_lib.readers.{name.removeprefix('read_')}"), name)
    raise AttributeError(f"module 'course_lib' has no attribute {name!r}")
