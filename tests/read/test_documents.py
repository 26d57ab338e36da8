import gzip
import io
import subprocess
import sys
import unicodedata
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.errors import UnusableFileError
from kbuild.read import KINDS, limits
from kbuild.records.texts import Text

SALE = "Zoë Marsh said that Tern Lines bought the café for £40,000."
STORM = "A storm closed the harbour for two days, and nobody was hurt."


def as_docx(body):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    styles = "".join(
        f'<w:style w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
        for key, name in [("Titel", "Title"), ("V1", "toc 1")]
    )
    with zipfile.ZipFile(output := io.BytesIO(), "w") as package:
        package.writestr("word/document.xml", f"<w:document {namespace}><w:body>{body}</w:body></w:document>")
        package.writestr("word/styles.xml", f"<w:styles {namespace}>{styles}</w:styles>")
    return output.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(runs, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["a.TXT", "a.md", "a.html", "README", "minutes.2024"])
def test_encodings_and_names(read, name, encoding):
    assert read(name, SALE.encode(encoding)).texts == [Text(text=SALE)]


def test_prose_with_commas_is_no_table(read):
    assert read("a.txt", "Hello, text\nMe, please").texts == [Text(text="Hello, text\n\nMe, please")]


@pytest.mark.parametrize(
    "text",
    [
        "Shr 12 cts vs 10 cts\nNet 1,234,000 vs 1,000,000\nRevs 45.6 mln vs 41.2 mln\n" * 3,
        "12.5 13.1 14.8\n" * 200 + STORM + " These are the readings that were taken then.",
        "渡轮晚了一个小时，没有人介意。\n" * 20,
    ],
    ids=["results", "table", "chinese"],
)
def test_text_with_many_figures_or_no_spaces_is_read(read, text):
    assert read("a.txt", text).texts[0].text.split() == text.split()


def test_doxygen_page(read):
    page = (
        "/*! \\page page_sale The sale\n\\tableofcontents\n\\section sale_who Who bought\n"
        'The \\b board met in \\ref page_alder "Port Alder".\n'
        "\\code{.c}\nint x;\n\\endcode\n\\li one\n\\li two\n*/\n// vim"
    )
    text = "The sale\n\nWho bought\n\nThe board met in Port Alder.\n\none\n\ntwo"
    assert read("a.dox", page).texts == [Text(text=text, title="The sale")]


def test_restructured_text(read):
    page = (
        ".. _sale:\n\nThe sale\n~~~~~~~~\n\n:Author: Al\n\n.. toctree::\n   :maxdepth: 2\n\n   intro\n\n"
        "The **board** of `Tern <http://t.example>`_ met [1]_ in :ref:`Port\nAlder <alder>` to run ``sell``::\n\n"
        "    sell --all\n\n.. note::\n\n   Nobody minded.\n\n.. code-block:: python\n\n   x = 1\n\nThe end.\n"
    )
    text = "The sale\n\nThe board of Tern met in Port Alder to run sell:\n\nNobody minded.\n\nThe end."
    assert read("a.rst", page).texts == [Text(text=text)]


def test_a_manuals_name_is_no_part_of_a_title(read):
    page = f"<title>Ferry Manual: Sale: terms</title><div class='title'>Sale: terms </div><h1>Who</h1><p>{SALE}"
    assert read("a.html", page).texts[0].title == "Sale: terms"


@pytest.mark.parametrize("title", ["Sale — The Ferry Company's manual", "The Ferry Company's manual | Sale"])
def test_a_sites_heading_is_not_the_title_of_its_pages(read, title):
    page = f"<title>{title}</title><h1>The Ferry Company's manual</h1><h1>Sale</h1><p>{SALE}"
    assert read("a.html", page).texts[0].title == "Sale"


def test_a_heading_that_leads_home_names_the_site(read):
    page = f"<title>fares — Ferry docs</title><h1><a href='../index.html'>Ferry docs</a></h1><h1>About fares</h1>{SALE}"
    assert read("a.html", page).texts[0].title == "fares"


def test_a_template_is_skipped_and_a_page_about_templates_is_not(read):
    template = "{% block fares %}<p>The fare is {{ fare }} crowns.</p>{% endblock %}"
    with pytest.raises(UnusableFileError, match="template"):
        read("a.html", template)
    assert read("a.html", template, kind="html").texts
    assert SALE in read("a.html", f"<p>{SALE}<p>Write <code>{template}</code> there.").texts[0].text


@pytest.mark.parametrize("listing", ["<div class='highlight'><pre>{}</pre></div>", "<pre><code>{}</code></pre>"])
def test_a_listing_is_left_out_even_where_it_fills_the_page(read, listing):
    code = "import fares\n" * 50
    assert "import" not in read("a.html", f"<p>{SALE}</p>{listing.format(code)}").texts[0].text
    assert "import" in read("a.html", f"<p>{SALE}</p><pre>{code}</pre>").texts[0].text


def test_json_ld_is_told_by_its_context_in_any_place_and_encoding(read):
    document = '{"name": "Tern", "@context": {"@vocab": "http://e.example/"}, "@id": "http://e.example/a"}'
    assert read("a.json", document.encode("utf-16")).rdf == '<http://e.example/a> <http://e.example/name> "Tern" .\n'


def test_options_override(read):
    assert read("a.ini", SALE.encode("mac_roman"), kind="text", encoding="mac_roman").texts == [Text(text=SALE)]


@pytest.mark.parametrize(
    "front",
    [
        '---\ntitle: "News: March"\ndate: 2024-03-15\ntags: [ferry]\n---',
        "---\r\ntitle: News: March\r\ndate: 15 March 2024\r\ntags: ferry\r\n---",
        '+++\ntitle = "News: March"\ndate = 2024-03-15T10:00:00Z\ntags = ["ferry"]\n+++',
    ],
)
def test_markdown(read, front):
    body = (
        "\n## Sale\nThe **board** of [Tern](http://t.example)[^1] met\nin [[Alder|Port Alder]]. ![logo](a.png)\n\n"
        "```py\nx = 1\n```\n<!-- draft -->\n- [x] one\n- two\n\n| a | b |\n|---|---|\n"
    )
    text = "Sale\n\nThe board of Tern met in Port Alder.\n\none\n\ntwo\n\na\n\nb"
    expected = Text(text=text, title="News: March", day=date(2024, 3, 15), metadata=("tags=ferry",))
    assert read("a.md", front + body).texts == [expected]


def test_front_matter_that_multiplies_itself_is_cut_short(read):
    levels = "".join(f"k{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20))
    assert read("a.md", f"---\nk0: &a0 [x]\n{levels}title: {{a: *a20}}\n---\n{SALE}").texts[0].text == SALE


@pytest.mark.parametrize("content", ["<article>{}</article>", "<div class='has-sidebar'>{}</div>", "{}"])
def test_html_main_content(read, content):
    story = f"<h1>Sale</h1><p>{SALE}<sup><a href='#n'>1</a></sup><div class='share'>Share this</div><p>{STORM}"
    page = (
        "<!doctype html><title>Sale | Courier</title><meta property='article:published_time' content='2024-03-15'>"
        "<header>The Courier</header><ul><li><a href='/'>Home</a></ul><div id='cookie-bar'>We use cookies.</div>"
        f"{content.format(story)}<script>track()</script><footer>All rights reserved.</footer>"
    )
    assert read("page.php", page).texts == [
        Text(text=f"Sale\n\n{SALE}\n\n{STORM}", title="Sale", day=date(2024, 3, 15))
    ]


def test_html_without_landmarks_on_a_busy_page(read):
    teasers = "".join(f"<div><a href='/{n}'>Story {n}</a> posted today</div>" for n in range(20))
    prose = [f"{SALE} That was in week {n}. {STORM}" for n in range(6)]
    page = f"<html><body><div class='left'>{teasers}</div><div class='entry-content'><p>{'<p>'.join(prose)}</div>"
    assert read("a.html", page).texts[0].text == "\n\n".join(prose)


def test_html_line_breaks_in_a_list_on_a_busy_page_end_no_paragraph(read):
    links = "".join(f"<p>{STORM} See <a href='/{n}'>story {n}</a> for more." for n in range(20))
    item = "<dl><dt>Sale</dt><dd><p>Tern Lines bought\n   the <code>cafe</code> at the\n   end of March.</p></dd></dl>"
    assert (
        "Tern Lines bought the cafe at the end of March." in read("a.html", f"<div>{links}{item}</div>").texts[0].text
    )


def test_html_in_its_declared_encoding(read):
    assert read("a.htm", "<meta charset=windows-1250><p>Łódź".encode("cp1250")).texts[0].text == "Łódź"
    assert read("a.htm", "<meta charset=ISO-8859-1><p>“Yes”".encode("cp1252")).texts[0].text == "“Yes”"


def test_docx(read):
    body = [
        paragraph(run("Sale"), "Titel"),
        paragraph(run("Sale 1"), "V1"),
        paragraph(f"{run('Tern ')}<w:del>{run('sold')}</w:del><w:ins>{run('bou')}{run('ght')}</w:ins>{run(' it.')}"),
        f"<w:tbl><w:tr><w:tc>{paragraph(run(STORM))}</w:tc></w:tr></w:tbl>",
    ]
    assert read("plan", as_docx("".join(body))).texts == [
        Text(text=f"Sale\n\nTern bought it.\n\n{STORM}", title="Sale")
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b"\xef\xbb\xbf\n", "no text"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.JPG", b"x", "image"),
        ("a.tar.gz", b"x", "archive"),
        ("a.txt.gz", gzip.compress(SALE.encode())[:-9], "not in gzip format"),
        ("a.docx", as_docx("")[:-30], "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.xlsx", b"plain words", "not in xlsx format"),
        ("a.pdf", b"%PDF-1.7 cut short", "damaged"),
        ("a.html", b"<script>start()</script>", "no text"),
        ("a.html", b"<div>" * 5000 + b"deep", "nested"),
        ("a.docx", as_docx("<w:p>" * 5000), "nested"),
        ("a.ttl", b"<a:a> <a:p> " + b"<<( <a:a> <a:p> " * 50_000, "nested"),
        ("a.rdf", b"<?xml version='1.0'?>" + b"<a>" * 5000, "nested"),
        ("a.jsonld", b'{"a":' * 5000, "nested"),
        ("a.md", b"---\n" + b"a: b\n" * 30_000 + b"---\nWords.", "front matter is over the limit"),
        ("run", b"for (i = 0; i < 9; i++) { x[i] = 0; }", "--as text"),
        ("heat.CPP", SALE.encode(), "source code in a language"),
        ("0001-mend.patch", b"From 1 Mon Sep 17 00:00:00 2001\nFrom: a@b.example\nDate: x\n\n", "source code"),
        ("CMakeLists.txt", SALE.encode(), "how software is built"),
        ("pins.xdc", f"# {SALE}\n# {STORM}\nset pin".encode(), "code, markup or settings"),
        ("rules", f"# Rules\n# {STORM}\nall: oven".encode(), "code, markup or settings"),
        ("oven.net", b"(netlist oven\n(version two)\n(library parts\n", "code, markup or settings"),
        ("samples.txt", b"Samples\n" + b"bf7ffe00 00 cd 12\n" * 40, "figures"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(read, name, content, cause):
    with pytest.raises(UnusableFileError, match=cause):
        read(name, content)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("FILE_BYTES", SALE.encode()),
        ("MARKUP_BYTES", SALE.encode()),
        ("TEXT_CHARACTERS", SALE.encode()),
        ("UNPACKED_BYTES", gzip.compress(SALE.encode())),
        ("UNPACKED_BYTES", as_docx(paragraph(run(SALE)))),
        ("DOCX_PART_BYTES", as_docx(paragraph(run(SALE)))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(read, monkeypatch, limit, content):
    assert read("a", content).texts[0].text == SALE
    monkeypatch.setattr(limits, limit, 20)
    with pytest.raises(UnusableFileError, match="over the limit"):
        read("a", content)


PIECES = [*'\n\r\t ,;"{}[]:-#\0\x1b\u0301', "---\n", "text", '"text":', "<p>", "&#1;", "\\ud800", "1/2/24", SALE]


@settings(max_examples=600)
@given(st.sampled_from(KINDS), st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_content_gives_clean_records_or_a_refusal(read, kind, content):
    try:
        reading = read("a", content, kind=kind)
    except UnusableFileError as error:
        assert "\n" not in str(error)
        # Formats made of text have no way to be damaged: that message would hide a fault of ours.
        assert kind in ("pdf", "docx", "xlsx") or "damaged" not in str(error)
        return
    for record in reading.texts:
        for text in (*record.text.split("\n\n"), record.title, record.key, *record.metadata):
            assert unicodedata.is_normalized("NFC", text)
            assert not {"Cc", "Cs"} & set(map(unicodedata.category, text))


def test_importing_loads_no_format_library():
    code = "import sys, kbuild.read; assert not {'lxml', 'bs4', 'pypdfium2', 'yaml', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_examples_load_without_problems(example_kb):
    status = example_kb.status()
    assert status.skipped == []
    assert status.counts["documents"] >= 20
