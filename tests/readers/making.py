"""Files of each kind, made in memory."""

import csv
import json
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl


def upload(content, name="upload.csv", encoding="utf-8"):
    if isinstance(content, list | dict):
        content = json.dumps(content, ensure_ascii=False)
    file = BytesIO(content.encode(encoding) if isinstance(content, str) else content)
    file.name = name
    return file


def table(rows, separator=",", encoding="utf-8", name="upload.csv"):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return upload(text.getvalue(), name, encoding)


def workbook(*sheets, hidden=()):
    book, content = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for n, rows in enumerate(sheets):
        page = book.create_sheet()
        page.sheet_state = "hidden" if n in hidden else "visible"
        for row in rows:
            page.append(row)
        for cell in (cell for row in page for cell in row if cell.data_type in "fe"):
            cell.data_type = "s"
    book.save(content)
    return upload(content.getvalue(), "upload.xlsx")


def zipped(members, name="upload.zip"):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for path, member in members.items():
            archive.writestr(path, (member if hasattr(member, "read") else upload(member)).read())
    return upload(content.getvalue(), name)


def extended(title, minute=0, artist="Oak Modem", **changes):
    return {
        "ts": f"2025-03-04T{minute // 60:02}:{minute % 60:02}:18Z",
        "ms_played": 120_000,
        "ip_addr": "192.0.2.7",
        "master_metadata_track_name": title,
        "master_metadata_album_artist_name": artist,
        "incognito_mode": False,
    } | changes


def account(title, minute=0, artist="Oak Modem"):
    time = f"2025-03-04 {minute // 60:02}:{minute % 60:02}"
    return {"endTime": time, "artistName": artist, "trackName": title, "msPlayed": 120_000}


def listen(title, minute=0, artist="Oak Modem", **changes):
    names = {"track_name": title, "artist_name": artist, "mbid_mapping": None}
    return {"listened_at": 1741093518.0 + 60 * minute, "track_metadata": names} | changes


def watched(title, minute=0, artist="Oak Modem", wording="Watched {}"):
    return {
        "header": "YouTube Music",
        "title": wording.format(title),
        "subtitles": [{"name": f"{artist} - Topic"}],
        "time": extended(title, minute)["ts"],
    }
