import gzip
import os
import time
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.errors import UnusableFileError
from kbuild.pipeline.mail_letters import read_mail_piece
from kbuild.read import limits, read_file, walk
from kbuild.read.mail import mbox as boxes
from kbuild.read.mail import streams
from kbuild.read.mail.detection import mail_kind
from kbuild.read.mail.headers import header_text, parties
from kbuild.records.texts import ReadOptions
from tests.mail.letters import ADA, LENA, ON_LIST, mail, mbox, outlook, postfix

REWRITTEN = "Ada Byrne via Garden <garden@lists.example.org>"


def keys(rows):
    return [row["message_id"].partition("@")[0] for row in rows]


def test_a_body_line_that_begins_with_from_does_not_split(read):
    body = "We walked far.\n\nFrom the hill we saw the sea.\nNote: it was calm.\n\n>From there we went home."
    first, _ = read(mbox(mail("a", body=body), mail("b")))
    assert "From the hill we saw the sea." in first["text"]
    assert first["text"].endswith("\n\nFrom there we went home.")


@pytest.mark.parametrize(
    "separator",
    [
        "From \n",
        "From -\n",
        "From ada at acme.example  Mon Mar  4 09:00:00 2024\n",
        "From 1792345678901234567@xxx Mon Mar 04 09:00:00 +0000 2024\n",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_separators_of_every_kind_split(read, separator, line_end):
    assert keys(read("\ufeff" + mbox(mail("a"), mail("b"), separator=separator).replace("\n", line_end))) == ["a", "b"]


@pytest.mark.parametrize(
    "introduction",
    [
        f"Here is my patch.\n\nFrom {'3f' * 20} Mon Sep 17 00:00:00 2001\n",
        "I got this:\nFrom lena Mon Mar  4 09:00:00 2024\n",
    ],
)
def test_mail_quoted_in_a_body_does_not_split(read, introduction):
    assert keys(read(mbox(mail("a", body=introduction + mail("inner", LENA)), mail("b")))) == ["a", "b"]


@pytest.mark.parametrize(
    "headers",
    [
        {"x_original_from": ADA, "reply_to": LENA},
        {"x_original_sender": "ada@acme.example"},
        {"reply_to": ADA},
        {"reply_to": "garden@lists.example.org", "cc": f"{ADA}, {LENA}"},
        {"reply_to": "garden@lists.example.org", "cc": LENA, "x_mailfrom": "ada@acme.example"},
    ],
)
def test_the_real_author_is_found_behind_a_list(read, headers):
    [row] = read(mbox(mail("a", REWRITTEN, **ON_LIST, **headers)))
    assert (row["author"], row["name"], row["sender"]) == ("ada@acme.example", "Ada Byrne", "garden@lists.example.org")


def test_reply_to_does_not_replace_an_author_who_is_in_from(read):
    assert read(mbox(mail("a", **ON_LIST, reply_to=LENA)))[0]["author"] == "ada@acme.example"


def test_an_unknown_charset_is_guessed_and_counted(read, notices):
    odd = [mail(key, subject="=?x-unheard-of?q?Caf=C3=A9?=") for key in "ab"]
    assert [row["subject"] for row in read(mbox(*odd, mail("c")))] == ["Café", "Café", "Note c"]
    assert "In 2 message(s): The charset 'x-unheard-of' is unknown" in notices[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_raw_bytes_in_headers_and_bodies_become_text(read, encoding):
    [row] = read(mbox(mail("a", subject="Re: Café", body="We met at the café.")).encode(encoding))
    assert (row["subject"], row["text"]) == ("Re: Café", "We met at the café.")


def test_a_file_saved_as_utf_16_reads_the_same(read):
    content = mbox(mail("a", subject="Café"), mail("b"))
    assert read(content.encode("utf-16")) == read(content)


def test_a_character_split_between_encoded_words_is_joined():
    assert header_text("Le =?utf-8?q?caf=C3?= =?utf-8?b?qQ==?= =?latin1?q?_cr=E8me?= froid") == "Le café crème froid"


@pytest.mark.parametrize(
    "garble", ["=?utf-8?b?", "=?a?q?", '"(<', "Re: [", " ", "a@", "From ", "_", "\n>", "\nFrom: x", "\n--", "Hi "]
)
def test_no_garbled_message_stalls_a_run(read, garble):
    started = time.process_time()
    value = garble.strip("\n") * 20_000
    rows = read(mbox(mail("a", subject=value, cc=value, references=value, body=garble * 20_000), mail("b")))
    assert keys(rows) == ["a", "b"]
    assert time.process_time() - started < 2


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("undisclosed-recipients:;", []),
        (
            "Board: a@x.example, Bo <b@x.example>;, c@x.example",
            [("a@x.example", ""), ("b@x.example", "Bo"), ("c@x.example", "")],
        ),
        ("a@x.example, B@X.example,", [("a@x.example", ""), ("b@x.example", "")]),
        ('"Byrne, Ada" <a@x.example>', [("a@x.example", "Byrne, Ada")]),
        ("Byrne, Ada <a@x.example>", [("a@x.example", "Byrne, Ada")]),
        ("=?utf-8?q?M=C3=BCller=2C_Jo?= <j@x.example>", [("j@x.example", "Müller, Jo")]),
        ("ada at x.example (Ada Byrne)", [("ada@x.example", "Ada Byrne")]),
        ('"b@x.example" <a@x.example>; <c@x.example>', [("a@x.example", ""), ("c@x.example", "")]),
        ('a@x.example, "unclosed <b@x.example>', [("a@x.example", ""), ("b@x.example", "unclosed")]),
        ("Ada </O=ACME/OU=FIRST GROUP (X1)/CN=ADA>", [("/o=acme/ou=first group (x1)/cn=ada", "Ada")]),
        ("<IMCEAEX-_O=ACME_OU=A+20B_CN=ADA@relay.example>", [("/o=acme/ou=a b/cn=ada", "")]),
    ],
)
def test_addresses_are_split_by_their_grammar(value, expected):
    assert [(party.address, party.name) for party in parties(value)] == expected


@pytest.mark.parametrize(
    ("headers", "separator", "expected"),
    [
        ({"date": "Tue, 5 Mar 2024 10:00:00 +0200 CEST"}, "From x\n", "2024-03-05T10:00:00+02:00"),
        ({"date": "Tue, 5 Mar 2024 10:00:00 -0000"}, "From x\n", "2024-03-05T10:00:00+00:00"),
        ({"date": "soon", "received": "by mx; 6 Mar 2024 08:00:00 -0500"}, "From x\n", "2024-03-06T08:00:00-05:00"),
        ({"date": "1 Jan 1970 00:00:00 +0000"}, "From x Thu Mar  7 09:00:00 2024\n", "2024-03-07T09:00:00+00:00"),
        ({"date": "31 Feb 2024 10:00:00 +0000"}, "From x Thu Jan  1 00:00:00 1970\n", None),
    ],
)
def test_times_are_lenient_and_never_invented(read, monkeypatch, headers, separator, expected):
    with monkeypatch.context() as patch:
        patch.setitem(os.environ, "TZ", "Asia/Tokyo")
        time.tzset()
        [row] = read(mbox(mail("a", **headers), separator=separator))
    time.tzset()
    assert row["time"] == expected


def test_messages_without_an_id_are_told_apart_by_content(read):
    one, other = (mail("a", body=body, message_id=None) for body in ("The mill opens.", "The mill closes."))
    assert len(read(mbox(one, other, one))) == 2


def test_spam_and_absence_notes_give_no_text(read):
    rows = read(mbox(mail("a", x_gmail_labels="Unread,Spam"), mail("b", subject="Automatic reply: Note")))
    assert [(row["automatic"], row["text"]) for row in rows] == [("spam", ""), ("auto-reply", "")]


def test_different_messages_with_one_id_stay_apart(read):
    assert len(read(mbox(mail("a"), mail("a", subject="[Garden] Note a"), mail("a", subject="Other", day=9)))) == 2


def test_threads_bridge_missing_messages_and_missing_headers(read):
    rows = read(
        mbox(
            mail("a", subject="Budget"),
            mail("b", parent="lost", references="<a@example.org> <lost@example.org>", day=5),
            mail("c", in_reply_to="b@example.org", day=6),
            mail("d", "omar@acme.example", ADA, subject="AW: Budget", day=7),
            mail("e", LENA, "kim@beta.example", subject="Re: Budget", day=8),
            *(mail(key, parent="gone", day=9) for key in "fg"),
            *(mail(key, parent=other, day=10) for key, other in ("hi", "ih")),
        )
    )
    assert "".join(row["thread"][0] for row in rows) == "aaaaeffii"
    assert "".join((row["answers"] or "-")[0] for row in rows) == "-aba---i-"
    assert [row["parent"] for row in rows[:3]] == [None, "lost@example.org", None]


def test_an_html_body_loses_its_quotes_and_an_attached_message_counts(read):
    message = EmailMessage()
    message["From"], message["Subject"], message["Message-ID"] = ADA, "Re: Mill", "<a@example.org>"
    message.set_content("<p>The mill is <b>ready</b>.</p><blockquote>Is it ready?</blockquote>", subtype="html")
    message.add_attachment(mail("inner", LENA).encode(), "application", "octet-stream", filename="old.eml")
    inner, outer = read(message.as_bytes(), "a.eml")
    assert (inner["author"], outer["text"]) == ("lena@beta.example", "The mill is ready.")


def test_outlook_prefers_smtp_addresses_and_invents_none():
    exchange = "/O=ACME/OU=FIRST/CN=RECIPIENTS/CN="
    data = outlook(
        {
            0x37: "Re: Mill",
            0x1000: "The mill is ready.\r\n",
            0xC1A: "Ada Byrne",
            0xC1F: f"{exchange}ADA",
            0x5D01: "Ada@acme.example",
        },
        [
            {0x3001: "Haddad, Omar", 0x3003: f"{exchange}OMAR", 0xC15: 1},
            {0x3003: f"{exchange}KIM", 0x39FE: "kim@acme.example", 0xC15: 2},
        ],
        [{0x3707: "plan.md", 0x3701: b"We will build a second mill.", 0x3705: 1}],
    )
    [message] = read_mail_piece(data, "msg").messages
    assert (message.author.address, message.text) == ("ada@acme.example", "The mill is ready.")
    assert [(one.address, one.field) for one in message.recipients] == [
        (f"{exchange.lower()}omar", "to"),
        ("kim@acme.example", "cc"),
    ]
    assert [text.text for text in message.attachments] == ["We will build a second mill."]
    assert "damaged" in read_mail_piece(data[:600], "msg").problems[0]


def test_a_maildir_gives_its_subfolders_and_not_its_indexes(extract, docs, notices):
    for name in (
        "cur/1.host:2,S",
        "new/2.host",
        ".Sent/cur/3.host:2,S",
        "tmp/4.host",
        "dovecot-uidlist",
        ".Sent/new/5",
    ):
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        (docs / name).write_text(mail(name.rpartition("/")[2][0]))
    assert (keys(extract.mail(docs)), notices) == (["1", "2", "3", "5"], [])
    assert len(walk(docs, [])[0]) == 4


def test_a_gzip_that_is_cut_short_gives_what_it_has(read, notices):
    packed = gzip.compress(mbox(*(mail(number) for number in range(400))).encode())
    assert 100 < len(read(packed[: len(packed) // 2], "2024.txt.gz")) < 400
    assert "cut short" in notices[0]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("2024-March.txt", mbox(mail("a")), "mbox"),
        ("saved", mail("a"), "eml"),
        ("syslog.1", postfix("A1", "a@x.example", "b@x.example"), "maillog"),
        ("edges.csv", "Source;Target;Weight\na;b;1\n", "links"),
        ("edges.txt", "# a network\n1 2\n2 3\n3 1\n", "links"),
        ("memo.txt", "From: Ada\nTo: Omar\nSubject: The mill\n\nIt opens on Monday.\n", None),
        ("story.txt", "From London to Paris\n\nWe took the train.\n", None),
        ("report.txt", "We saw this.\n\n" + postfix("A1", "a@x.example") + "\nIt was odd.\n", None),
        ("leave.csv", "who,from,to\nAda,2024-03-04,2024-03-08\n", None),
        ("letters.csv", "from,to,body\nAda,Omar,The mill opens.\n", None),
    ],
)
def test_kinds_are_told_by_content(docs, name, content, kind):
    (docs / name).write_text(content)
    assert mail_kind(docs / name, None) == kind


@pytest.mark.parametrize(
    ("limit", "cause", "count"),
    [
        ("RECIPIENTS", "recipients past the limit", 3),
        ("ENCLOSED_NESTING", "attached more than", 2),
        ("TEXT_CHARACTERS", "body was cut", 3),
        ("MESSAGE_BYTES", "only the headers were read", 1),
    ],
)
def test_what_is_past_a_limit_is_listed_and_the_message_stays(monkeypatch, limit, cause, count):
    message = mail("c", cc=LENA)
    for key in "ba":
        message = mail(key, body=message, content_type="message/rfc822")
    assert read_mail_piece(message.encode(), "eml").problems == []
    monkeypatch.setattr(limits, limit, 1)
    reading = read_mail_piece(message.encode(), "eml")
    assert len(reading.messages) == count
    assert cause in reading.problems[0]


def test_parts_that_nest_too_deep_are_listed():
    parts = "".join(f"--{n}x\nContent-Type: multipart/mixed; boundary={n + 1}x\n\n" for n in range(300))
    reading = read_mail_piece(mail("a", body=parts, content_type="multipart/mixed; boundary=0x").encode(), "eml")
    assert "nest more than 256" in reading.problems[0]


def test_a_hosts_name_is_no_suffix_in_a_maildir(docs):
    for folder in ("cur", "new"):
        (docs / folder).mkdir()
    (docs / "new/17.mail.example.pl").write_text(mail("a"))
    assert read_file(docs / "new/17.mail.example.pl", ReadOptions()).mail_kind == "eml"


def test_a_pst_is_refused_with_its_cure(docs):
    (docs / "old.pst").write_bytes(b"!BDN")
    with pytest.raises(UnusableFileError, match="Convert it to mbox"):
        read_file(docs / "old.pst", ReadOptions())


def test_pieces_end_between_messages_and_survive_growth(docs):
    def pieces(count):
        (docs / "box").write_text(
            mbox(*(mail(number, body="The mill.\n\nFrom here on.\n" * 900) for number in range(count)))
        )
        return list(streams.pieces(docs / "box", 100_000, boxes.next_separator))

    before, after = pieces(100), pieces(130)
    assert len(before) > 5
    assert after[: len(before) - 1] == before[:-1]
    assert sum(len(list(boxes.split(piece))) for piece in after) == 130


@given(
    st.lists(
        st.sampled_from([*'<>",;:()@\\ \n\t=?', "=?utf-8?q?", "?=", "a", "é", "\0", "From ", "To: ", "\n\n", "2024"])
    )
)
def test_any_header_leaves_the_next_message_whole(parts):
    value = "".join(parts)
    odd = mail("a", value, value, value, subject=value, date=value, references=value, content_type=value)
    last = read_mail_piece(mbox(odd, mail("b")).encode(), "mbox").messages[-1]
    assert (last.message_id, last.author.address) == ("b@example.org", "ada@acme.example")
