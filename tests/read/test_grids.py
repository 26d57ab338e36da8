"""The tables that are no documents: of links, and those that go with a command."""

import contextlib
import json
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.errors import UnusableFileError
from kbuild.read import delimited
from kbuild.read.aligned import read_aligned
from kbuild.read.annotations import read_annotations
from kbuild.read.examples import read_examples
from kbuild.read.history import read_history
from kbuild.read.mail.links import read_links
from kbuild.read.pairs import read_pairs
from kbuild.records.texts import ReadOptions
from tests.read.test_tables import TOPS, as_csv, as_workbook

DAY = date(2024, 3, 15)
TABLES = {
    "examples": (
        [["item", "topic"], ["Café, sold", "Trade"], ["'=Fair", "TRADE"]],
        read_examples,
        [("Café, sold", "Trade"), ("=Fair", "Trade")],
    ),
    "history": (
        [["title", "time"], ["Café, sold", "2024-03-15 09:05"]],
        read_history,
        [(("Café, sold",), "Café, sold", datetime(2024, 3, 15, 9, 5))],
    ),
    "pairs": (
        [["hyponym", "hypernym", "probability"], ["café", "shop", "0,5"], ["tea", "drink", "n/a"]],
        lambda path: read_pairs(path).probabilities,
        {("café", "shop"): 0.5},
    ),
    "aligned": (
        [["en", "de"], ["The ferry is\xa0late.", "Die Fa\u0308hre kommt."], ["It rains.", "Es regnet."]],
        lambda path: read_aligned([path]),
        [("en", ["The ferry is late.", "It rains."]), ("de", ["Die Fähre kommt.", "Es regnet."])],
    ),
}
FORMATS = {
    "csv": lambda rows: as_csv(rows).encode(),
    "excel": lambda rows: as_csv([["Harbour news"], [], *rows, [], rows[0]], delimiter=";").encode("utf-16"),
    "workbook": lambda rows: as_workbook(cover=[["Harbour news"]], table=rows),
    "json": lambda rows: (
        f"```json\n{json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]])}\n```".encode()
    ),
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("grids") / "table"


@pytest.mark.parametrize("saved", FORMATS)
@pytest.mark.parametrize("table", TABLES)
def test_every_table_comes_in_every_format(path, table, saved):
    rows, read, expected = TABLES[table]
    path.write_bytes(FORMATS[saved](rows))
    assert read(path) == expected


@pytest.mark.parametrize("top", TOPS)
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_links_under_title_rows_and_in_workbooks(read, suffix, top):
    header = ["From", "To", "Weight", "Date"]
    rows = [*top, header, ["Port\nAlder\u200b", "Wick", 2, DAY], [], header, ["Port Alder", "Wick", 0.5, DAY]]
    data = as_workbook(cover=[["Harbour news"]], links=rows) if suffix == "xlsx" else as_csv(rows).encode()
    assert read(f"a.{suffix}", data).mail_kind == "links"
    links, problems = read_links(data, ReadOptions())
    assert (links.rows(), problems) == ([("Port Alder", "Wick", 2.5, 2, DAY, DAY)], [])


def test_an_impossible_time_zone_leaves_the_day(path):
    path.write_text("title,time\nLate,2024-03-16 09:05\nEarly,2024-03-15 09:05+9999")
    assert [visit.time for visit in read_history(path)] == [datetime(2024, 3, 15), datetime(2024, 3, 16, 9, 5)]


def weights(separator, *cells):
    rows = [["source", "target", "weight"], *(["a", number, cell] for number, cell in enumerate(cells))]
    return read_links(as_csv(rows, delimiter=separator).encode(), ReadOptions())[0]["weight"].to_list()


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (",", ["1,234", "2"], [1234, 2]),
        (";", ["1,234", "2"], [1.234, 2]),
        (";", ["1.234", "1.234,5", "1\xa0234,5", "１２"], [1234, 1234.5, 1234.5, 12]),
        ("\t", ["1,234", "2.5"], [1234, 2.5]),
        ("\t", ["1,234", "2,5"], [1.234, 2.5]),
    ],
)
def test_the_other_weights_show_what_a_comma_means(separator, cells, expected):
    assert weights(separator, *cells) == expected


def test_a_weight_with_two_meanings_is_refused():
    with pytest.raises(UnusableFileError, match="'1,234' can be read two ways"):
        weights("\t", "1,234", "2")


@given(st.lists(st.text('a,"', max_size=6), max_size=30))
def test_stray_quotes_never_make_a_line_be_read_more_than_a_few_times(lines):
    class Counted(list):
        reads = 0

        def __getitem__(self, number):
            self.reads += 1
            return super().__getitem__(number)

    counted = Counted([*lines, *['a","b'] * 50])
    numbers = [number for number, _ in delimited.rows_of(counted, ",", [])]
    assert numbers == sorted(set(numbers))
    assert counted.reads <= 4 * len(counted)


HEADS = ["", "title,time\n", "item;topic\n", "hyponym\thypernym\tlabel\n", "from,to,weight,time\n", "T1\tA 0 1\n"]
PIECES = [*'\n\r\t ,;"{}[]:#\0', '{"title":', '"start":', "sep=", "a b", "1", "1,5", "1/2/24", "25:61", "9" * 30, "²"]


@settings(max_examples=150)
@given(st.sampled_from(HEADS), st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_table_is_read_or_refused(path, head, body):
    path.write_text(head + body)
    for read in (*(read for _, read, _ in TABLES.values()), read_annotations):
        with contextlib.suppress(UnusableFileError):
            read(path)
    with contextlib.suppress(UnusableFileError):
        links, _ = read_links(path.read_bytes(), ReadOptions())
        assert all(start.isprintable() and end.isprintable() for start, end in links.select("start", "end").rows())
        assert links["weight"].is_finite().all()
