import gzip
import json
import os
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild import KnowledgeBase
from kbuild.errors import UnusableFileError
from kbuild.read.mail import logs
from kbuild.read.mail.links import read_links
from kbuild.records.texts import ReadOptions
from tests.mail.letters import postfix
from tests.support import run_cli

A, B, C = "ada@acme.example", "omar@acme.example", "lena@beta.example"


def amavis(entry, verdict="Passed CLEAN", to=f"<{B}>", rest=", Message-ID: <m@example.org>, Hits: 0, 90 ms"):
    return f"2024-03-04T10:00:00Z mx amavis[7]: ({entry}) {verdict}, [192.0.2.1] <{A}> -> {to}{rest}\n"


@pytest.fixture
def rows(extract, docs):
    def read(content, **options):
        (docs / "mail.log").write_text(content)
        return extract.log(docs, **options).rows()

    return read


@pytest.mark.parametrize("queue", ["1A2B3", "3F2A1C0101", "4VXtA01bQ2z9sX1", "4VXtA01bQ2z9sX1abcdefGHJ"])
def test_queue_ids_of_any_length_are_joined(rows, queue):
    assert rows(postfix(queue, A.upper(), B, message="m")) == [("2024-03-04T10:00:00+01:00", "m@example.org", A, B)]


def test_a_filtered_message_counts_once_and_a_remote_queue_counts(rows):
    log = (
        postfix("A1", A, B, C, message="m", reply="250 Ok: queued as B2")
        + amavis("1-01", to=f"<{B}>,<{C}>")
        + postfix("B2", A, C, message="m", reply="250 Ok: queued as FAR9")
    )
    assert [row[3] for row in rows(log)] == [C]


@pytest.mark.parametrize(
    "log",
    [
        postfix("A1", "", B),
        postfix("A1", A, B, reply="250 2.7.0 Ok, discarded, id=1-01 - spam") + amavis("1-01").replace("<m@", "<A1@"),
        postfix("A1", A, B, reply="forwarded as B2"),
        postfix("A1", A, B).replace("status=sent", "status=deferred"),
        postfix("A1", A) + postfix("A1", A, B).split("\n", 2)[2],
        amavis("1-01", "Blocked SPAM")
        + amavis("1-02", "Passed SPAMMY")
        + amavis("1-03", to=f"<{B}>,<lena@be", rest=""),
    ],
)
def test_what_reached_nobody_gives_no_row(rows, log):
    assert rows(log) == []


def test_amavis_entries_are_joined_and_not_repeated(rows):
    log = (
        amavis("1-01", to=f"<{B}>,<lena@be", rest="...")
        + amavis("2-01", "Blocked SPAM")
        + "2024-03-04T10:00:00Z mx amavis[7]: (1-01) ...ta.example>, Message-ID: <m@example.org>, Hits: 0\n"
        + amavis("1-01", rest=", Hits: 0, tag=2")
    )
    assert sorted(rows(log)) == [("2024-03-04T10:00:00+00:00", "m@example.org", A, one) for one in (C, B)]


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("Feb 29 10:00:00", "2024-02-29T10:00:00"),
        ("Mar  4 10:00:00", "2024-03-04T10:00:00"),
        ("Mar 4 10:00:00", "2024-03-04T10:00:00"),
        ("2005 Mar  4 10:00:00", "2005-03-04T10:00:00"),
        ("2023-03-04 10:00:00", "2023-03-04T10:00:00"),
        ("2023-03-04T10:00:00.123456-0330", "2023-03-04T10:00:00-03:30"),
    ],
)
def test_times_of_every_form(rows, stamp, time):
    assert rows(postfix("A1", A, B, stamp=stamp).replace("\n", "\r\n"), year=2024)[0][0] == time


@pytest.mark.parametrize("year", [2023, None])
def test_a_message_is_followed_through_rotation_and_new_year(extract, docs, notices, year):
    begun = postfix("A1", A, B, C, stamp="Dec 31 23:59:00").splitlines(keepends=True)
    (docs / "mail.log.2.gz").write_bytes(gzip.compress("".join(begun[:3]).encode()))
    (docs / "mail.log.1").write_text("".join(begun[3:]).replace("Dec 31", "Jan  1"))
    for path in docs.iterdir():
        os.utime(path, (0, datetime(2024, 1, 5).timestamp()))
    found = extract.log(docs, year=year).select("time", "sender", "recipient").rows()
    assert found == [("2023-12-31T23:59:00", A, B), ("2024-01-01T23:59:00", A, C)]
    assert bool(notices) == (year is None)


@settings(max_examples=15)
@given(st.randoms(use_true_random=True), st.lists(st.integers(0, 3600), max_size=4))
def test_where_a_log_is_cut_into_pieces_does_not_matter(chance, cuts):
    lines = []
    for number in range(400):
        outer = postfix(f"A{number % 7}", A, B, message=f"m{number}", reply=f"250 queued as B{number}").splitlines(True)
        inner = postfix(f"B{number}", A, B, C, message=f"m{number}").splitlines(True)
        at = chance.randint(1, 5)
        lines += [*outer[:2], *inner[:at], *outer[2:], *inner[at:]]
    bounds = [0, *sorted(cuts), len(lines)]
    pieces = [logs.read_piece("".join(lines[bounds[at] : bounds[at + 1]]).encode()) for at in range(len(cuts) + 1)]
    found = logs.transactions([logs.LogFile("mail.log", date(2024, 4, 1), None, pieces)])
    assert sorted(found.select("message_id", "recipient").rows()) == sorted(
        (f"m{number}@example.org", one) for number in range(400) for one in (B, C)
    )


def test_many_rows_are_printed_like_few(tmp_path, docs):
    (docs / "mail.log").write_text("".join(postfix(f"A{number}", "=sum@acme.example", B) for number in range(1500)))
    base = KnowledgeBase(tmp_path / "kb")
    printed = {
        form: run_cli(base, "extract", "log", docs, "--format", form).stdout.splitlines()
        for form in ("csv", "jsonl", "table")
    }
    assert printed["csv"][:2] == [
        "time,message_id,sender,recipient",
        f"2024-03-04T10:00:00+01:00,A0@example.org,'=sum@acme.example,{B}",
    ]
    assert json.loads(printed["jsonl"][-1])["sender"] == "=sum@acme.example"
    assert [len(lines) for lines in printed.values()] == [1501, 1500, 1501]


def test_a_file_that_is_no_log_is_refused(extract, docs):
    (docs / "story.txt").write_text("The mill opens.")
    with pytest.raises(UnusableFileError, match="no log of Postfix"):
        extract.log(docs / "story.txt")


@pytest.mark.parametrize(
    "table",
    [
        "source,target,weight,time\n007,b c,1.5,2024-03-04\n007,b c,1,2024-03-15T10:00:00\n",
        '\ufeffDate;To;From;Weight\r\n04.03.2024; b c ;"007";1,5\r\n\r\n15.03.2024;b c;007;\r\n',
        "# links\n007\tb c\t1.5\t1709546400\n007\tb c\t1\t1710496800",
    ],
)
def test_tables_of_links_as_people_save_them(table):
    links, problems = read_links(table.encode(), ReadOptions())
    assert (links.rows(), problems) == ([("007", "b c", 2.5, 2, date(2024, 3, 4), date(2024, 3, 15))], [])


def test_bad_rows_of_links_are_listed():
    links, problems = read_links(b'source,target,weight\na,"x,1\na,,1\nb,c,many\n"a, b",c,1\n', ReadOptions())
    assert links["start"].to_list() == ["a, b"]
    assert [problem[:23] for problem in problems] == [
        "Line 2: A quote is not ",
        "Line 3: It has no sourc",
        "Line 4: Its weight is n",
    ]
