"""Find the files in a path, an upload, a folder or a zip. Nothing is unpacked to disk."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from course_lib.errors import CourseError
from course_lib.readers.services import is_account_file

Source = str | os.PathLike[str] | IO[bytes]

LIMITS = {
    "bytes in one file": 400_000_000,
    "bytes unpacked from one zip": 1_000_000_000,
    "files in one zip or folder": 10_000,
    "zips inside one another": 4,
    "bytes in one table": 100_000_000,
    "rows": 2_000_000,
    "columns": 2_000,
    "cells": 20_000_000,
}
READABLE = re.compile(r"\.(csv|tsv|txt|xlsx|jsonl?|zip)$", re.I)
HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$)")


@dataclass(frozen=True, repr=False)
class File:
    """`place` can hold a user name: it tells listeners apart and is never shown."""

    place: str
    content: bytes
    chosen: bool = False  # named by the user, not found in a folder or zip

    @property
    def is_json(self) -> bool:
        start = self.content[:400].translate(None, b"\0\xef\xbb\xbf\xfe\xff")  # less any BOM
        opens_as_json = re.match(rb'\s*(\[\s*[{\]]|\{\s*["}])', start)
        return bool(opens_as_json) or self.place.endswith((".json", ".jsonl"))


def require_within(limit: str, amount: int) -> None:
    if amount > LIMITS[limit]:
        raise CourseError(
            f"This is past the limit of {LIMITS[limit]:,} {limit}: give only the files with "
            "the music in them, in smaller parts."
        )


@contextmanager
def unless_damaged(kind: str) -> Iterator[None]:
    """Parsers fail in many ways, and their messages quote what they were reading."""
    try:
        yield
    except CourseError:
        raise
    except Exception:
        raise CourseError(f"The {kind} is damaged or cut short: download it again.") from None


def files_in(source: Source, skipped: Counter[str]) -> Iterator[File]:
    """One file at a time, so that memory follows the largest."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "seek") or not isinstance(source.read(0), bytes):
            raise CourseError('Give each file as a path in quotes, or opened in binary mode "rb".')
        yield from _opened(source, Path(str(getattr(source, "name", ""))).as_posix(), skipped)
        return
    path = Path(source).expanduser().absolute()
    if not path.is_dir():
        with path.open("rb") as stream:
            yield from _opened(stream, path.as_posix(), skipped)
        return
    found: list[Path] = []
    for member in path.rglob("*"):
        found.append(member)
        require_within("files in one zip or folder", len(found))
    for member in sorted(filter(Path.is_file, found), key=_natural_order):
        if member.suffix == ".zip" and member.with_suffix("").is_dir():
            skipped["zips that lie beside their unpacked folder"] += 1
        elif _is_wanted(f"{path.name.lstrip('.')}/{member.relative_to(path).as_posix()}", skipped):
            with member.open("rb") as stream:
                yield from _opened(stream, member.as_posix(), skipped, chosen=False)


def _opened(
    stream: IO[bytes], place: str, skipped: Counter[str], chosen: bool = True
) -> Iterator[File]:
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    if stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06"):
        with unless_damaged("zip or workbook"), ZipFile(stream) as archive:
            if "[Content_Types].xml" not in archive.namelist():
                yield from _members(archive, place, place.rpartition("/")[2], skipped, Counter())
                return
    require_within("bytes in one file", size)
    stream.seek(0)
    yield File(place, stream.read(), chosen)


def _members(
    archive: ZipFile,
    place: str,
    within: str,
    skipped: Counter[str],
    used: Counter[str],
    depth: int = 1,
) -> Iterator[File]:
    """`within` starts at the outermost zip: the folders above say nothing of what it holds."""
    require_within("zips inside one another", depth)
    used["files"] += len(archive.filelist)
    require_within("files in one zip or folder", used["files"])
    named = [(entry.filename.replace("\\", "/"), entry) for entry in archive.filelist]
    wanted = [(name, entry) for name, entry in named if _is_wanted(f"{within}/{name}", skipped)]
    used["bytes"] += sum(entry.file_size for _, entry in wanted)
    require_within("bytes unpacked from one zip", used["bytes"])
    require_within("bytes in one file", max((entry.file_size for _, entry in wanted), default=0))
    for name, entry in sorted(wanted, key=lambda pair: _natural_order(pair[0])):
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
            raise CourseError("The zip is packed in an unusual way: unpack it and give the folder.")
        if entry.flag_bits & 1:
            raise CourseError("The zip is locked with a password: unpack it and give the folder.")
        with archive.open(entry) as stream:
            content = stream.read(entry.file_size)
        if name.lower().endswith(".zip"):
            with ZipFile(BytesIO(content)) as inner:
                yield from _members(
                    inner, f"{place}/{name}", f"{within}/{name}", skipped, used, depth + 1
                )
        else:
            yield File(f"{place}/{name}", content)


def _is_wanted(name: str, skipped: Counter[str]) -> bool:
    if name.endswith("/") or HIDDEN.search(name):
        return False
    wanted = bool(READABLE.search(name)) and not is_account_file(name)
    skipped["account files and other files, never opened"] += not wanted
    return wanted


def _natural_order(name: object) -> str:
    """Puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(name).casefold())
