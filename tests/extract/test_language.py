import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.extract.language import language_of


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The ferry left an hour late.",
        "Call Mara tomorrow",
        "Buy milk, eggs, flour",
        "Rev 4.2 mln vs 3.9 mln\n\nNet 210,000 vs 180,000",
        "BANCO DEL NORTE OPENS BRANCH",
        "Jean-Luc Moreau, María de la Cruz, Pieter van der Berg, Giulia Esposito, Jürgen Köhler",
        "I´m trying to build an image following the commands described in the manual",
        "Tides 04:10 16:35 5.2 m",
        "https://example.org/de/hafen/und/stadt",
        "The sign on the door said «Закрыто», and we went home.",
    ],
)
def test_english_of_any_shape(text):
    assert language_of(text) == "en"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Die Fähre hat den Hafen verlassen.", "de"),
        ("DIE STRASSE IST GESPERRT UND DER HAFEN WIRD NICHT GEÖFFNET", "de"),
        ("Laut einem Bericht von The Northern Post wurde die Werft gestern verkauft.", "de"),
        ("Le bateau est parti avec une heure de retard.", "fr"),
        ("El barco salió del puerto con una hora de retraso y nadie se quejó.", "es"),
        ("De veerboot is een uur te laat uit de haven vertrokken.", "nl"),
        ("Паром вышел из гавани с опозданием на час.", "ru"),
        ("フェリーは一時間遅れて港を出ました。", "ja"),
    ],
)
def test_foreign_prose(text, code):
    assert language_of(text) == code
    assert language_of(f"{text} " * 200) == code


def test_an_english_preface_does_not_hide_the_language_of_a_book():
    book = "This is the German edition. " + "Die Fähre hat den Hafen eine Stunde zu spät verlassen. " * 500
    assert language_of(book) == "de"


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False).map(str)))
def test_figures_are_english(figures):
    assert language_of(" ".join(figures)) == "en"


def test_plain_english_does_not_load_the_model():
    code = (
        "import sys; from kbuild.extract.language import language_of;"
        "language_of('The board said that it agreed.'); assert 'py3langid' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
