import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.read.layout import tidy

SENTENCES = [
    "The harbour board met on Monday and approved a long-awaited plan for the northern quay.",
    "Mara Quill, who chairs Tern Lines, said that the work would take 18 months.",
    "Nobody objected.",
    '"We have waited long enough," she told the Alder Courier.',
]
paragraphs = st.lists(
    st.lists(st.sampled_from(SENTENCES), max_size=4).map(lambda rest: " ".join([SENTENCES[0], *rest])),
    min_size=2,
    max_size=5,
)


@given(paragraphs, st.integers(40, 80), st.sampled_from([("\n\n", ""), ("\n", "    "), ("\r\n\r\n", "\t")]))
def test_wrapping_does_not_change_the_text(prose, width, style):
    between, indent = style
    wrapped = between.join(textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in prose)
    assert tidy(wrapped) == tidy("\n".join(prose)) == "\n\n".join(prose)


@given(st.text(st.characters() | st.sampled_from(" \n\r\t-.ae\u0301\xad")))
def test_output_is_clean_and_stable(text):
    result = tidy(text)
    assert tidy(result) == result
    assert unicodedata.is_normalized("NFC", result)
    assert not {"Cc", "Cs"} & {unicodedata.category(character) for character in result.replace("\n\n", "")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Harbour news\nThe board met on Monday and approved a plan for\nthe quay.",
            ["Harbour news", "The board met on Monday and approved a plan for the quay."],
        ),
        (
            "We need:\n- a new crane for the northern quay, which is\n  too low\n- two tugs\n1. Ask the bank",
            ["We need:", "- a new crane for the northern quay, which is too low", "- two tugs", "1. Ask the bank"],
        ),
        (
            "The board met on Monday and approved a plan for\nthe quay.\nBest wishes,\nMara",
            ["The board met on Monday and approved a plan for the quay.", "Best wishes,", "Mara"],
        ),
        (
            "Tern Lines and Alder Marine\nLtd agreed on Monday to share the northern quay and\n"
            "its crane.\n    Both declined to give the terms of the deal.\n Wire",
            [
                "Tern Lines and Alder Marine Ltd agreed on Monday to share the northern quay and its crane.",
                "Both declined to give the terms of the deal.",
                "Wire",
            ],
        ),
        ("herring      120    340\nmackerel      80    210", ["herring 120 340", "mackerel 80 210"]),
        ("Title\n=====\n\x1b[32mThe ﬁrst\x1b[0m day.", ["Title", "The first day."]),
    ],
)
def test_layouts(text, expected):
    assert tidy(text).split("\n\n") == expected
