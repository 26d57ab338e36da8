import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import openpyxl
import pytest

from kbuild.errors import UnusableFileError
from kbuild.read.history import read_history

MORNING, EVENING = datetime(2024, 3, 13, 9, 5), datetime(2024, 3, 13, 21, 30)
BROWSERS = {
    "firefox": ("moz_places", "last_visit_date", datetime(1970, 1, 1), "wal"),
    "chrome": ("urls", "last_visit_time", datetime(1601, 1, 1), "truncate"),
}


def open_browser(path, browser, pages):
    """Holds the file as the running browser does."""
    table, column, epoch, journal = BROWSERS[browser]
    database = sqlite3.connect(path)
    database.executescript(
        f"PRAGMA locking_mode = exclusive; PRAGMA journal_mode = {journal};"
        f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, url, title, {column}, hidden)"
    )
    rows = [(title, time and (time - epoch) // timedelta(microseconds=1), hidden) for title, time, hidden in pages]
    database.executemany(f"INSERT INTO {table} VALUES (NULL, 'https://secret.example', ?, ?, ?)", rows)
    database.commit()
    return closing(database)


@pytest.mark.parametrize("browser", BROWSERS)
def test_an_open_browser_gives_titles_only(tmp_path, browser):
    pages = [("Late", EVENING, 0), ("Early", MORNING, 0), ("Frame", MORNING, 1), (None, MORNING, 0), ("Kept", None, 0)]
    with open_browser(tmp_path / "history", browser, pages):
        files = {path: path.read_bytes() for path in tmp_path.iterdir()}
        assert read_history(tmp_path / "history") == [(("Early",), "Early", MORNING), (("Late",), "Late", EVENING)]
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(
    "table",
    [
        "title,time\nLate,2024-03-13 21:30\nEarly,2024-03-13T09:05:00",
        "What I read\n\nTITLE;Read At\nLate;13.03.2024 21:30\n;\nEarly;13.03.2024 9:05\n",
        "Date\tTime\tDocument\n3/13/2024\t9:30 PM\tLate\n3/13/2024\t9:05 AM\tEarly",
        "title,when\nLate,2024-03-13T23:30+02:00\nEarly,2024-03-13T09:05Z",
        "title,timestamp\nLate,1710365400\nEarly,1710320700000",
        '{"title": "Late", "time": "March 13, 2024 21:30"}\n{"title": "Early", "time": "13 Mar 2024 09:05"}',
        '[{"title": "Late", "time": "2024-03-13 21:30"}, {"title": "Early", "time": "2024-03-13 09:05"}]',
        [["Title", "Visited"], ["Late", EVENING], ["Early", MORNING]],
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, table):
    path = tmp_path / "history"
    if isinstance(table, str):
        path.write_text(table, encoding="utf-16")
    else:
        workbook = openpyxl.Workbook()
        for row in table:
            workbook.active.append(row)
        workbook.save(path)
    assert [visit[1:] for visit in read_history(path)] == [("Early", MORNING), ("Late", EVENING)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n1,2", "No column"),
        (b"title,time\n", "nothing"),
        (b"title,time\nA,2024-03-13\nB,soon", "Row 3: 'soon'"),
        (b"title,time\nA,01/02/2024", "--day-first"),
        (b"SQLite format 3\0" + b"\1" * 200, "cannot be read"),
        (b"PK\x03\x04 cut", "damaged"),
    ],
)
def test_a_history_that_cannot_be_used_names_the_cause(tmp_path, content, cause):
    (tmp_path / "history").write_bytes(content)
    with pytest.raises(UnusableFileError, match=cause):
        read_history(tmp_path / "history")


def test_interests_follow_the_latest_reading_and_only_unread_items_are_recommended(library, stories, tmp_path):
    table = tmp_path / "history.csv"
    for first, last in (("cats", "bread"), ("bread", "cats")):
        words = " ".join(story["text"] for story in stories if story["id"].startswith(last))
        rows = [f"{subject}-{n},2024-0{month}-0{n + 1}" for month, subject in ((5, last), (4, first)) for n in range(6)]
        table.write_text("\n".join(["id,time", *rows]))
        profile = library.profile(table, recent=4, limit=3)
        assert [(row["level"], row["size"]) for row in profile.interests] == [(0, 12), (1, 6), (1, 6)]
        assert [row["current"] for row in profile.interests[1:]].count(True) == 1
        assert all((row["keywords"][0].lower() in words) == row["current"] for row in profile.interests[1:])
        assert len(profile.recommendations) == 3
        assert {row["key"] for row in profile.recommendations} < {f"{last}-{n}" for n in range(6, 12)}

    titles = ["Engine notes 0", "Petrol engine tips", "Gearbox and engine care", "Engine dealer prices"]
    titles += [f"Violin {word}" for word in ("lessons", "strings", "bows", "concertos")]
    pages = [(f"{title} - Daily Site", MORNING + timedelta(minutes=n), 0) for n, title in enumerate(titles)]
    with open_browser(tmp_path / "places.sqlite", "firefox", pages):
        profile = library.profile(tmp_path / "places.sqlite", recent=3, limit=50)
    current = {row["keywords"][0].lower(): row["current"] for row in profile.interests[1:]}
    assert current == {"violin": True, "engine": False}
    keys = {row["key"] for row in profile.recommendations}
    assert keys and keys <= {f"cars-{n}" for n in range(1, 12)}

    table.write_text("id\nstory-404")
    with pytest.raises(UnusableFileError, match="story-404"):
        library.profile(table)


def test_a_history_may_name_files_people_and_classes(example_kb, tmp_path):
    for of, column, name, title in (
        ("documents", "file", "tern-ferries.md", "Tern Ferries"),
        ("correspondents", "name", "jonah pike", "Jonah Pike"),
        ("classes", "class", "ElectricFerry", "ElectricFerry"),
    ):
        (tmp_path / "history.csv").write_text(f"{column}\n{name}\n")
        profile = example_kb.profile(tmp_path / "history.csv", of=of)
        assert profile.interests[0]["typical"] == [title]
        assert {row["because"] for row in profile.recommendations} == {title}
