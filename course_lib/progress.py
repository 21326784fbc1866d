"""One progress bar for all slow work."""

from collections.abc import Iterable

from tqdm import tqdm


def progress(label: str, items: Iterable | None = None, *, unit: str) -> tqdm:
    """Silent for the first two seconds, so that quick work prints the same on every computer."""
    return tqdm(items, desc=label, unit=f" {unit}", delay=2, mininterval=0.5)
