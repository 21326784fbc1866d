"""The music-course command."""

import argparse
import sys
from pathlib import Path

from course_lib import bundled
from course_lib.errors import CourseError

USAGE = """\
music-course [FOLDER]     copy missing lessons to FOLDER and open JupyterLab there
       music-course copy FOLDER  only copy the missing lessons
       music-course download     fetch the real Last.fm play counts (2.6 MB)"""


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that the folder lacks. A file that is there is never touched."""
    lessons = sorted(bundled.NOTEBOOKS.glob("*.ipynb"))
    copied = 0
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons:
            copied += _copy_if_missing(lesson, folder / lesson.name)
    except OSError as error:
        raise CourseError(
            f"The lessons cannot be copied to {folder} ({error.strerror}): choose another folder."
        ) from None
    print(f"Notebooks in {folder}: {copied} copied, {len(lessons) - copied} already there.")


def _copy_if_missing(lesson: Path, target: Path) -> bool:
    try:
        copy = target.open("xb")
    except FileExistsError:
        return False
    try:
        with copy:
            copy.write(lesson.read_bytes())
    except BaseException:
        target.unlink()  # half a lesson would pass for the student's own work next time
        raise
    return True


def download_data() -> None:
    from course_lib import download  # imported late, to keep the other commands quick

    paths = [download.lastfm_file(name) for name in download.TABLES]
    print(f"The Last.fm data (for non-commercial use) is in {paths[0].parent}")


def open_jupyterlab(folder: Path, options: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp

    arguments = [
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.ip=127.0.0.1",
        f"--LabApp.default_url=/lab/tree/{bundled.START_PAGE}",
    ]
    arguments += [f"--port={options.port}"] if options.port is not None else []
    arguments += ["--no-browser"] if options.no_browser else []
    arguments += ["--allow-root"] if options.allow_root else []
    LabApp.launch_instance(arguments)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="music-course", usage=USAGE)
    parser.add_argument("words", nargs="*", metavar="FOLDER", help="default: my-lessons")
    parser.add_argument("--port", type=int, help="the port that JupyterLab listens on")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--allow-root", action="store_true", help="let JupyterLab run as root")
    options = parser.parse_intermixed_args(arguments)
    try:
        match options.words or ["my-lessons"]:
            case ["download"]:
                download_data()
            case ["copy"]:
                raise CourseError("Say where to copy the lessons: music-course copy FOLDER")
            case ["copy", name]:
                copy_lessons(Path(name).expanduser().absolute())
            case [name]:
                folder = Path(name).expanduser().absolute()
                copy_lessons(folder)
                open_jupyterlab(folder, options)
            case _:
                parser.error("give one folder, in quotes if its name has spaces")
    except CourseError as error:
        sys.exit(str(error))
