from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.errors import UsageError
from kbuild.store.periods import period


@given(st.dates(min_value=date(1000, 1, 1)))
def test_a_day_lies_in_its_year_quarter_and_month(day):
    quarter = f"{day.year}-Q{(day.month + 2) // 3}"
    for text, lengths in ((day.year, (365, 366)), (quarter, (90, 91, 92)), (f"{day:%Y/%m}", range(28, 32)), (day, [1])):
        first, last = period("since", str(text))
        assert first <= day <= last
        assert (last - first).days + 1 in lengths


@pytest.mark.parametrize("text", ["2024-Q0", "2024-Q5", "2024-00", "2024-02-30", "24", "01/02/2024", "0000", ""])
def test_what_is_no_period_is_refused(text):
    with pytest.raises(UsageError, match="year first"):
        period("since", text)


def letter(name, writer, reader, day, answers=""):
    return (
        f"From x Mon Jan  1 00:00:00 2024\nMessage-ID: <{name}@x>\nIn-Reply-To: {answers}\nSubject: Letter {name}\n"
        f"From: {writer}@mill.example\nTo: {reader}@mill.example\nDate: {day} 2024 10:00 +0000\n\n"
        f"We spoke of Acme Corp on {day}.\n\n"
    )


def test_mail_is_counted_by_source_and_period(kb, docs):
    (docs / "one.mbox").write_text(letter("a", "ada", "omar", "5 Jan") + letter("b", "omar", "ada", "6 Jan", "<a@x>"))
    (docs / "two.mbox").write_text(letter("c", "ada", "lena", "5 Apr") + letter("d", "ada", "lena", "6 Apr"))
    kb.load(docs / "one.mbox", docs / "two.mbox")
    ada = "ada@mill.example"

    def busiest(**filters):
        return [(r["addresses"][0][0], r["sent"], r["received"]) for r in kb.query("correspondents", **filters)]

    assert busiest() == [("a", 3, 1), ("o", 1, 1), ("l", 0, 2)]
    assert busiest(source="two.mbox") == busiest(since="2024-Q2") == [("a", 2, 0), ("l", 0, 2)]
    assert kb.traffic(ada, unit="day", source="one.mbox") == kb.traffic(ada, unit="day", until="2024-Q1") != []
    assert [row["address"] for row in kb.query("contacts", {"person": ada}, source="one.mbox")] == ["omar@mill.example"]
    assert [row["people"] for row in kb.query("domains", source="two.mbox")] == [2]

    about = {"concept": "Acme Corp"}
    exchanges = [
        (row["from"][0].lower(), row["to"][0].lower(), row["messages"]) for row in kb.query("exchanges", about)
    ]
    assert exchanges == [("a", "l", 2), ("o", "a", 1), ("a", "o", 1)]
    assert [row["messages"] for row in kb.query("threads", about)] == [2, 1, 1]
