import csv
import gzip
import io
import json
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.errors import UnusableFileError
from kbuild.read.dates import parse_day
from kbuild.records.texts import Reading, Text

SALE = "Zoë Marsh said that Tern Lines, a ferry company, bought the café."
STORM = 'A storm closed the harbour for two days; "nobody was hurt".'
HEADER = ["id", "title", "date", "text", "place"]
ROWS = [[7, "Sale", "2024-03-15", SALE, "Wick"], [8, "Storm", "2024-04-02", STORM, "Alder"]]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
EXPECTED = Reading(
    texts=[
        Text(text=SALE, title="Sale", key="7", day=date(2024, 3, 15), metadata=("place=Wick",)),
        Text(text=STORM, title="Storm", key="8", day=date(2024, 4, 2), metadata=("place=Alder",)),
    ]
)
TOPS = [[], [["Harbour news"], ["Exported", "2024-05-01"], []]]


def as_csv(rows, **style):
    output = io.StringIO()
    csv.writer(output, **style).writerows(rows)
    return output.getvalue()


def as_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def as_workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


@given(
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(TOPS),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_csv_however_it_is_saved(read, separator, end, encoding, top, quoting):
    rows = [*top, HEADER, ROWS[0], [], HEADER, ROWS[1], [""] * 5]
    text = as_csv(rows, delimiter=separator, lineterminator=end, quoting=quoting)
    assert read("news.CSV", text.encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", as_lines(RECORDS)),
        ("a.json", as_lines(RECORDS)),
        ("a.JSONL.GZ", gzip.compress(as_lines(RECORDS).encode())),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps({"count": 2, "data": {"items": RECORDS}}, indent=2)),
        ("a.json", json.dumps({name: {str(n): row[name] for n, row in enumerate(RECORDS)} for name in HEADER})),
        ("a.json", "```json\n" + json.dumps(RECORDS, indent=2)[:-2] + ",\n]\n```"),
        ("a.jsonl", "\n".join(json.dumps(record, indent=2) for record in RECORDS)),
        ("export", as_lines(RECORDS)),
        ("export", as_csv([HEADER, *ROWS])),
        ("export.txt", as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16")),
        ("a.csv", "sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";")),
        ("a.xlsx", as_workbook(totals=[["year", "tonnes"], [2024, 5]], news=[*TOPS[1], HEADER, *ROWS])),
        ("export", as_workbook(news=[HEADER, *([*row[:2], date.fromisoformat(row[2]), *row[3:]] for row in ROWS)])),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_every_format_gives_the_same_records(read, name, content):
    assert read(name, content) == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        as_csv([[1, SALE], [2, STORM]]),
        as_csv([[SALE], [STORM]]),
        f"text\n{SALE}\n{STORM}\n",
        as_csv([["Who", "What did you hear about the harbour this week?"], ["Al", SALE], ["Bo", STORM]]),
        as_csv([["content", "report"], ["video", SALE], ["still image", STORM]]),
    ],
)
def test_the_text_is_found_without_a_telling_header(read, content):
    assert [(text.key, text.text) for text in read("a.csv", content).texts] == [("1", SALE), ("2", STORM)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", as_csv([HEADER, ROWS[0]]) + '9,x,,"never closed,y\n' + as_csv(ROWS[1:]), "Line 3: A quote"),
        ("a.csv", as_csv([HEADER, ROWS[0], [9, "x", "", "one", " two", "y"], ROWS[1]]), "Line 3: It has more cells"),
        ("a.csv", as_csv([HEADER, ROWS[0], [9, "x", "", "", "y"], ROWS[1]]), "Line 3: It has no text"),
        ("a.jsonl", '{"text": "cut\n' + as_lines(RECORDS), "Line 1: It is not valid JSON"),
        ("a.jsonl", as_lines([RECORDS[0], 5, RECORDS[1]]), "Line 2: It is not a JSON object"),
        ("a.jsonl", as_lines(RECORDS) + '{"a":' * 9999, "Line 3: Its values are nested"),
        (
            "a.json",
            json.dumps([RECORDS[0], {"a": 0}, RECORDS[1]], indent=1).replace(": 0", ": ?"),
            "Line 10: It is not",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_loses_only_itself(read, name, content, cause):
    reading = read(name, content)
    assert reading.texts == EXPECTED.texts
    assert [problem[: len(cause)] for problem in reading.problems] == [cause]


def test_rows_with_one_fault_are_listed_together(read):
    content = as_csv([HEADER, *ROWS, *([key, "x", "", "", "y"] for key in range(12))])
    assert read("a.csv", content).problems == [
        "Line 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 and 2 more: It has no text in 'text'. Fill it in, or delete the row."
    ]


def test_tsv_without_quoting(read):
    said = '"Never," said the harbour master.'
    assert read("a.tsv", f"id\ttext\n1\t{said}\n2\t{SALE}").texts[0].text == said


def test_metadata_and_markup(read):
    record = {
        "body": "<p>Fish &amp; chips.</p><p>Tea too.</p>",
        "tags": ["b", "a"],
        "by": {"name": "Al\ud800\0"},
        "x": None,
    }
    assert read("a.jsonl", as_lines([record])).texts == [
        Text(text="Fish & chips.\n\nTea too.", key="1", metadata=("by.name=Al", "tags=a", "tags=b"))
    ]


@given(st.lists(st.sampled_from(["", "1", "2", "a", "a#2", "a#3"]), min_size=1))
def test_keys_are_unique(read, ids):
    texts = read("a.jsonl", as_lines({"id": key, "text": SALE} for key in ids)).texts
    assert len({text.key for text in texts}) == len(ids)


def test_sheets_keep_their_keys_apart(read):
    texts = read("a.xlsx", as_workbook(old=[HEADER, ROWS[0]], new=[HEADER, ROWS[0]])).texts
    assert [text.key for text in texts] == ["old/7", "new/7"]


def test_ambiguous_columns_need_an_option(read):
    content = as_csv([["claim", "reply"], [SALE, STORM]])
    with pytest.raises(UnusableFileError, match=r"Several columns hold prose \(claim, reply\).*--text-column"):
        read("a.csv", content)
    with pytest.raises(UnusableFileError, match=r"no column 'answer'.*claim, reply"):
        read("a.csv", content, text_column="answer")
    assert read("a.csv", content, text_column="Reply").texts[0].text == STORM


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'name,address\nAl,"12 High Street, Port Alder, North County, Varrow Isles"'),
        ("a.csv", "port,tonnes\nWick,5\nPort Alder,7\n"),
        ("a.csv", "pin,delay,\n" + "U24,3,\n" * 30 + "U25,4,ask the supplier about this one next week\n"),
        ("a.json", '{"name": "tool", "description": "A tool for all of us"}'),
    ],
)
def test_a_table_without_prose_is_refused(read, name, content):
    with pytest.raises(UnusableFileError, match=r"prose.*--text-column"):
        read(name, content)


def test_a_stray_cell_far_away_is_refused(read):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = SALE
    book.save(output := io.BytesIO())
    with pytest.raises(UnusableFileError, match="spans more than"):
        read("a.xlsx", output.getvalue())


@pytest.mark.parametrize(
    "spelling",
    [
        *("2024-03-15T23:30:00-05:00", "2024/3/15", "20240315", "15.03.2024", "3/15/24 9:00 AM", "15-Mar-24"),
        *("March 15th, 2024", "Fri, 15 Mar 2024 10:00:00 EST", "45366", "1710500000", "1710500000000"),
    ],
)
def test_date_spellings(spelling):
    assert parse_day(spelling) == date(2024, 3, 15)


@pytest.mark.parametrize("spelling", ["2024", "March 2024", "15 March", "2024-02-30", "maybe"])
def test_no_day_is_made_up(spelling):
    assert parse_day(spelling) is None


def test_the_order_of_day_and_month_is_never_guessed(read):
    def first_day(*dates, **options):
        return read("a.csv", as_csv([["date", "text"], *([day, SALE] for day in dates)]), **options).texts[0].day

    assert first_day("01/02/2024", "25/02/2024") == first_day("01/02/2024", day_first=True) == date(2024, 2, 1)
    assert first_day("01/02/2024", "02/25/2024") == first_day("01/02/2024", day_first=False) == date(2024, 1, 2)
    with pytest.raises(UnusableFileError, match=r"'01/02/2024'.*--day-first"):
        first_day("01/02/2024")
