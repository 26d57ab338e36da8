import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.link.people import with_mail
from kbuild.link.people.messages import distinct_messages, identified
from kbuild.pipeline.mail_letters import read_mail_piece
from kbuild.read.mail import logs
from kbuild.read.mail.links import LINK_COLUMNS
from kbuild.records.columns import to_frame
from kbuild.records.curation import Curation
from kbuild.records.graph import Graph
from kbuild.records.mail import Mail, Message
from tests.mail.letters import ADA, LENA, OMAR, ON_LIST, mail, mbox, postfix


def linked(*letters, log="", **curation):
    copies = to_frame(read_mail_piece(mbox(*letters).encode(), "mbox").messages, Message).with_columns(
        path=pl.lit("box")
    )
    messages = distinct_messages(identified(copies))
    found = Mail(
        messages=messages,
        attachments=pl.DataFrame(schema={"start": pl.String, "end": pl.String}),
        transactions=logs.transactions([logs.LogFile("log", None, 2024, [logs.read_piece(log.encode())])]),
        links=pl.DataFrame(schema=LINK_COLUMNS),
    )
    concepts = pl.DataFrame({"id": ["concept:ada"], "kind": "person", "aliases": [["Ada Byrne", "Byrne"]]})
    return with_mail(Graph({"Document": messages.select("id"), "Concept": concepts}, {}), found, Curation(**curation))


def people(graph, column):
    return {row["addresses"][0]: row[column] for row in graph.nodes["Correspondent"].iter_rows(named=True)}


def wrote(graph):
    names = {key: address.partition("@")[0] for address, key in people(graph, "id").items()}
    return {
        (names[a], names[b]): count
        for a, b, count in graph.relationships["WROTE_TO"].select("start", "end", "count").rows()
    }


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        (ADA, "ADA+news@acme.example", True),
        ("ada.byrne@gmail.com", "adabyrne@googlemail.com", True),
        (ADA, "prvs=12ab=ada@acme.example", True),
        (ADA, '"Byrne, Ada (Sales)" <abyrne@uk.acme.example>', True),
        (ADA, "Ada Byrne <byrne77@gmail.com>", True),
        (ADA, "Ada Byrne </O=ACME/CN=ABYRNE>", True),
        ("Ada Byrne <steelfan@one.example>", "Ada Byrne <steelfan@two.example>", True),
        (ADA, "Ada Byrne <ada@other.example>", False),
        (ADA, "Ada Byrne <ada2@acme.example>", False),
        ("Ada <ada@acme.example>", "Ada <ada@gmail.com>", False),
        ("Ada K. Byrne <akb@acme.example>", "Ada M. Byrne <amb@acme.example>", False),
        ("Sales Team <hello@acme.example>", "Sales Team <hello@other.example>", False),
    ],
)
def test_addresses_merge_only_on_two_signs(one, other, is_one):
    assert linked(mail("a", one), mail("b", other)).nodes["Correspondent"].height == 3 - is_one


def test_corrections_decide():
    letters = mail("a"), mail("b", "Ada Byrne <abyrne@acme.example>"), mail("c", LENA)
    assert len(people(linked(*letters), "name")) == 3
    assert len(people(linked(*letters, different=[["ada@acme.example", "ABYRNE@acme.example"]]), "name")) == 4
    assert people(linked(*letters, same=[["lena@beta.example", "Omar Haddad"]]), "name") == {
        "abyrne@acme.example": "Ada Byrne",
        "lena@beta.example": "Lena Voss",
    }
    assert wrote(linked(*letters, ignore=["lena@beta.example"])) == {("abyrne", "omar"): 2}
    assert wrote(linked(*letters, marks={"omar@acme.example": "list"})) == {}


def test_people_are_never_merged_on_a_lists_address():
    via = "{} via Garden <garden@lists.example.org>".format
    graph = linked(mail("a", via("Ada Byrne"), **ON_LIST), mail("b", via("Lena Voss"), **ON_LIST, parent="a"))
    assert people(graph, "kind") == {"ada byrne": "person", "lena voss": "person", "garden@lists.example.org": "list"}
    assert wrote(graph) == {("lena voss", "ada byrne"): 1}


def test_a_reply_on_a_list_counts_once_with_its_copy():
    graph = linked(
        mail("a", **ON_LIST), mail("b", OMAR, **ON_LIST, cc=ADA, parent="a"), mail("c", LENA, None, parent="b")
    )
    assert wrote(graph) == {("omar", "ada"): 1, ("lena", "omar"): 1}


def test_robots_bounces_and_absences_are_not_people_writing():
    graph = linked(
        mail("a"),
        mail("b", OMAR, ADA, auto_submitted="auto-replied"),
        mail("c", "MAILER-DAEMON@acme.example", ADA),
        mail("d", "Shop <hello@shop.example>", ADA, list_unsubscribe="<mailto:off@shop.example>"),
        log=postfix("A1", "garden-bounces+ada=acme.example@example.org", "ada@acme.example")
        + postfix("A2", "ada@acme.example", "garden@example.org"),
    )
    kinds = {address.partition("@")[0][:14]: kind for address, kind in people(graph, "kind").items()}
    assert kinds == {"ada": "person", "omar": "person", "garden": "list"} | dict.fromkeys(
        ("mailer-daemon", "hello", "garden-bounces"), "robot"
    )
    assert wrote(graph) == {("ada", "omar"): 1}
    assert graph.nodes["Document"]["automatic"].to_list() == [None, "auto-reply", "bounce", "generated"]


def test_a_message_in_a_mailbox_and_a_log_counts_once():
    log = postfix("A1", "ada@acme.example", "omar@acme.example", "kim@acme.example", message="a")
    graph = linked(mail("a"), log=log + log)
    assert wrote(graph) == {("ada", "omar"): 1, ("ada", "kim"): 1}
    assert (people(graph, "sent")["ada@acme.example"], graph.relationships["WROTE_TO"]["weight"].sum()) == (1, 1)


def test_internal_domains_are_detected_and_can_be_set():
    def internal(*letters, **options):
        return {
            address.partition("@")[0]
            for address, inside in people(linked(*letters, **options), "internal").items()
            if inside
        }

    letters = mail("a"), mail("b", LENA, ADA), mail("c", "kim@uk.acme.example", OMAR)
    assert internal(*letters) == {"ada", "omar", "kim"}
    assert internal(*letters, marks={"beta.example": "internal"}) == {"lena"}
    assert internal(*letters, marks={"uk.acme.example": "external"}) == {"ada", "omar"}
    assert internal(log=postfix("A1", "ada@acme.example", "lena@beta.example", agent="virtual")) == {"lena"}
    assert internal(mail("a", "ada@gmail.com"), mail("b", "ada@gmail.com", LENA)) == set()


def test_namesakes_share_the_bridge_to_their_concept():
    graph = linked(mail("a"), mail("b", "Ada Byrne <ada@other.example>"), mail("c", "Byrne <b@other.example>"))
    assert graph.relationships["KNOWN_AS"].select("end", "score").rows() == [("concept:ada", 0.5)] * 2


LETTERS = [
    mail("a", bcc=LENA),
    mail("a", "Ada Byrne via Garden <garden@lists.example.org>", **ON_LIST),
    mail("b", OMAR, ADA, parent="a"),
    mail("c", "Ada Byrne <byrne@gmail.com>", parent="b", date=None),
    mail("d", LENA, **ON_LIST, subject="Re: Note a", day=6),
]


@settings(max_examples=10)
@given(st.permutations([*LETTERS, LETTERS[2]]))
def test_order_and_repeats_do_not_matter(letters):
    def rows(graph):
        return {name: sorted(frame.rows(), key=str) for name, frame in (graph.nodes | graph.relationships).items()}

    assert rows(linked(*letters)) == rows(linked(*LETTERS))
