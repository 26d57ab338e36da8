import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.extract.mail import own_words

SAID = "The new furnace arrives on Monday, and we will need two welders."
OPENINGS = [
    "",
    "Hi Omar,\n\n",
    "Dear all,\n",
    "Hi,\n\nThanks for the quick reply, Omar. ",
    "Omar,\n\n",
    "On 4 March 2024, Omar Haddad wrote:\n> When is it due?\n\n",
]
PASTES = [
    "",
    "\n\n2024-03-04 10:00:01 ERROR furnace is not ready for the load\n2024-03-04 10:00:02 INFO retrying",
    '\n\nTraceback (most recent call last):\n  File "heat.py", line 3, in warm\nValueError: too cold',
    "\n\n```\nthe code in a fence can read like prose\n```",
    "\n\nfor (i = 0; i < n; i++) {\n    heat[i] += step;\n}",
    "\n$ make install\nmake[1]: Entering directory '/src/furnace'",
    "\n\n*[ERROR] [OVEN] The door is not shut in the hall.*\n\nRetrying now\n\n`ls -l the hall`",
    "\n\nheat: 900 # What the furnace is set to\nat /src/furnace/heat.c:12",
    "\n\n[INFO] start" + "".join(f"\n\nThe batch took {n} ms of the total" for n in range(3)),
    "\n\nOVN: probe 0x1f\n\nOVN: bus 0:3\n\nOVN: No free slots in the rack",
]
CLOSINGS = [
    "",
    "\n\nAda",
    "\n\nThanks in advance!",
    "\n\nKind regards,\nAda Byrne\nAcme Corp\nTel: +353 1 555 0100\n\nSteel is what we do best for you.",
    "\n-- \nAda Byrne\nWe forge the things that last.",
    "\n\nSent from my phone",
    "\n\nThis email and its files are confidential. If you are not the\nintended recipient, please delete it.",
]
ENDINGS = [
    "",
    "\n\nOn Mon, Mar 4, 2024 at 9:00 AM Omar Haddad <\nomar@acme.example> wrote:\n\n> When is it due?\n>> Soon.",
    "\n\nOn Mon, Mar 4, 2024 at 9:00 AM, Omar Haddad <omar@acme.example\n> wrote:\n\n> When is it due?",
    "\n\nAm 04.03.24 um 09:00 schrieb Omar Haddad:\n> Wann kommt er?",
    "\n\nOn 4 March 2024 at 09:00, Omar Haddad wrote:\n| When is it due?",
    "\n\nOn 4 March 2024, Omar Haddad wrote:\n\nWhen is the furnace due to be here?",
    "\n\n________________________________\nFrom: Omar Haddad\nSent: Monday\nTo: Ada\n\nWhen is it due?",
    "\n\n-----Original Message-----\nWhen is it due?",
    "\n\n---------- Forwarded message ---------\nWhen is it due?",
    "\n_______________________________________________\nGarden mailing list\ngarden@lists.example.org",
    "\n\n\t[[alternative HTML version deleted]]\n",
]


@given(*map(st.sampled_from, (OPENINGS, PASTES, CLOSINGS, ENDINGS)))
def test_only_what_was_said_is_left(opening, paste, closing, ending):
    assert own_words(opening + SAID + paste + closing + ending, "Ada Byrne").strip("_\n") == SAID


def test_answers_between_quotes_stay():
    body = "> Is it hot?\nIt is hot enough.\n\n> Who pays?\n\nAcme pays for it."
    assert own_words(body).split("\n\n") == ["It is hot enough.", "Acme pays for it."]


def test_a_nickname_and_its_motto_go():
    assert own_words(f'{SAID}\n\nAddie Mae\n\n"Strike while the iron is hot and the fire is high."') == SAID


def test_a_postscript_stays():
    assert own_words(f"{SAID}\n\nBest,\nAda\n\nPS The crane is late.", "Ada Byrne").endswith("\nPS The crane is late.")


@pytest.mark.parametrize(
    "body",
    [
        "Thanks, that fixed the furnace.",
        "The price is agreed.\n\nThanks.\n\nThe next thing that we need is a crane.",
        "I think the message from Beta is confidential, so I have not passed it on.",
        "Please keep this quiet. This message is confidential because the board has not met.",
        "In her last report to the board the auditor wrote:\n\nThe accounts are in order.",
        "We need:\n- two welders\n- a crane\n- 40 tonnes of steel",
        "Lot 1 was paid on 3 March.\nLot 2 was paid on 4 March.\nLot 3 was paid on 9 March.",
        "ACTION: Omar to order the crane\nACTION: Ada to hire a welder\nACTION: Finn to book the hall",
        "Revenue rose 12% to $4.5m in Q3 2024.",
        "Der Ofen kommt am Montag, und wir brauchen zwei Schweißer.",
        "新しい炉は月曜日に届きます。",
        "Warning: the road to the mill will be closed on Monday and we have no other.",
        "From what I hear, the crane is late.\nTo be safe, order another.",
    ],
)
def test_prose_is_kept_whole(body):
    assert own_words(body, "Ada Byrne") == body
