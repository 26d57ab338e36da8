import gzip
from datetime import date
from email.message import EmailMessage

import pytest

from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.pipeline import mail_cache
from kbuild.read import limits
from tests.mail.letters import ADA, LENA, OMAR, mail, mbox, postfix
from tests.support import contents, run_cli

MAREN = "maren@brightwater.example"


def values(base, cypher):
    return sorted(tuple(row.values()) for row in base.query(cypher=cypher))


def test_a_message_in_two_places_is_one_node_with_both_labels(kb, docs):
    (docs / "inbox.mbox").write_text(mbox(mail("a", x_gmail_labels="Inbox,Mill"), mail("b", body="", subject="Re: x")))
    (docs / "sent.mbox.gz").write_bytes(gzip.compress(mbox(mail("a", bcc=LENA, x_gmail_labels="Sent")).encode()))
    assert kb.load(docs, quick=True).status.counts["messages"] == 2
    [(metadata, copies)] = values(
        kb, "MATCH (m:Message:Document {message_id: 'a@example.org'}) RETURN m.metadata, m.copies"
    )
    assert (metadata, copies) == (["label=Inbox", "label=Mill", "label=Sent"], [f"{docs}/sent.mbox.gz#a@example.org"])
    assert values(kb, "MATCH ()-[w:WROTE_TO]->(b) RETURN b.name, w.count") == [("Lena Voss", 1), ("Omar Haddad", 2)]
    assert kb.load(quick=True).changes.added == 0


def test_attachments_become_documents_and_foreign_mail_keeps_its_links(kb, docs):
    message = EmailMessage()
    message["From"], message["To"], message["Message-ID"] = ADA, OMAR, "<a@example.org>"
    message.set_content("Der neue Ofen kommt am Montag, und wir brauchen dafür noch zwei Schweißer.")
    message.add_attachment("Acme Corp bought Beta Ltd in the spring.", filename="deal.txt")
    message.add_attachment("2024-03-04 10:00:01 ERROR no heat\n" * 9, filename="trace.txt")
    for name in ("photo.png", "broken.pdf"):
        message.add_attachment(b"%PDF-1.4", "application", "octet-stream", filename=name)
    (docs / "a.eml").write_bytes(message.as_bytes())
    causes = [row["cause"] for row in kb.load(docs).status.skipped]
    assert values(kb, "MATCH (d)-[:ATTACHED_TO]->(:Message)<-[:SENT]-(p) RETURN d.name, p.name") == [
        ("deal.txt", "Ada Byrne")
    ]
    assert [row["object"] for row in kb.facts("Acme Corp")] == ["Beta Ltd"]
    assert ["another language" in causes[0], "'broken.pdf' was skipped" in causes[1], len(causes)] == [True, True, 2]


def test_growth_reads_only_the_new_part_and_equals_a_fresh_build(kb, host, docs, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 3_000_000)
    monkeypatch.setattr(mail_cache.log_lines, "PIECE_BYTES", 1_000_000)
    quoted, noise = "> An old line of a long exchange.\n" * 5000, "2024-03-04T10:00:07Z mx cron[1]: tick\n" * 4000

    def write(count):
        (docs / "box").write_text(
            mbox(*(mail(n, (ADA, LENA)[n % 2], body=f"{quoted}Mill {n} opens.", day=n + 1) for n in range(count)))
        )
        (docs / "mail.log").write_text(
            "".join(postfix(f"A{n}", f"u{n}@acme.example", "ada@acme.example") + noise for n in range(count))
        )
        (docs / "links.csv").write_text(
            "source,target,date\n" + "".join(f"a,b,2024-03-{n + 1:02}\n" for n in range(count))
        )

    write(27)
    assert not kb.load(docs, quick=True).status.skipped
    write(28)
    sizes, add = [], mail_cache.MailCache._add
    monkeypatch.setattr(mail_cache.MailCache, "_add", lambda *given: (sizes.append(len(given[-1])), add(*given)))
    assert kb.load(quick=True).changes.extracted == 1
    assert 0 < sum(sizes) < sum(path.stat().st_size for path in docs.iterdir()) / 2
    updated = contents(kb)
    assert values(kb, "MATCH (:Item)-[l:LINKS_TO]->() RETURN l.weight, l.last") == [(28, date(2024, 3, 28))]

    assert [(row["name"], row["count"]) for row in kb.drill("across", "a")] == [("b", 28)]

    kb.remove(docs)
    assert contents(kb) == []
    assert not list((kb.location / "cache").glob("mail*"))
    with host.fresh(tmp_path / "fresh") as fresh:
        fresh.load(docs, quick=True)
        assert contents(fresh) == updated


def test_curation_of_people_is_kept_and_can_be_undone(kb, docs):
    (docs / "box").write_text(mbox(mail("a"), mail("b", LENA)))
    kb.load(docs, quick=True)
    before = contents(kb)
    kb.curate.same("ada@acme.example", "lena@beta.example")
    kb.curate.mark("robot", "omar@acme.example")
    assert kb.show("Lena Voss").person["addresses"] == ["ada@acme.example", "lena@beta.example"]
    assert values(kb, "MATCH (r:Robot) RETURN r.name") == [("omar@acme.example",)]
    kb.curate.undo("lena@beta.example")
    kb.curate.undo("omar@acme.example")
    assert contents(kb) == before
    with pytest.raises(UsageError, match="Give a domain"):
        kb.curate.mark("internal", "ada@acme.example")


def test_a_persons_page(example_kb):
    page = example_kb.show(MAREN.upper())
    assert (page.person["name"], len(page.person["addresses"]), page.person["internal"]) == ("Maren Tolliver", 2, True)
    assert (page.contacts[0]["name"], page.contacts[0]["to"], len(page.messages)) == ("Jonah Pike", 2, 3)
    assert "Skelder Deep" in [row["name"] for row in page.subjects]
    assert page.said[0]["sentence"].startswith("Maren Tolliver grew up on Skelder")
    assert example_kb.show("Maren Tolliver").mail == page
    assert [row["subject"][:7] for row in example_kb.show(MAREN, since="2031-10").messages] == ["[Tides]"]
    with pytest.raises(NameNotResolvedError, match="No correspondent"):
        example_kb.show("nobody@brightwater.example")


def test_a_thread_by_id_or_subject(example_kb):
    rows = example_kb.thread("<t2@varrow.example>")
    assert [(row["depth"], row["author"]) for row in rows] == [
        (0, "Maren Tolliver"),
        (1, "Priya Lindqvist"),
        (2, "Wren Adeyemi"),
    ]
    assert example_kb.thread("anyone SURVEYED") == rows
    with pytest.raises(NameNotResolvedError, match="several threads"):
        example_kb.thread("on")
    assert "    | None of our tracked puffins" in run_cli(example_kb, "thread", "surveyed").stdout


def test_experts_traffic_and_drilling_across(example_kb):
    assert [(row["name"], row["score"]) for row in example_kb.experts("hinge pin")] == [
        ("Jonah Pike", 4),
        ("Maren Tolliver", 3),
    ]
    months = [(row["period"].month, row["sent"], row["received"]) for row in example_kb.traffic(unit="month")]
    assert months == [(9, 7, 16), (10, 6, 7)]
    assert sum(row["sent"] for row in example_kb.traffic(MAREN, until="2031-09")) == 2

    def across(name, relation):
        return [row["name"] for row in example_kb.drill("across", name) if row["relation"] == relation]

    assert across("hinge pin", "writes about it") == ["Jonah Pike", "Maren Tolliver"]
    assert "Maren Tolliver, the engineer who came home" in across(MAREN, "said of them")
