"""The paragraphs of an HTML tree."""

import re

from bs4.dammit import EncodingDetector
from lxml import etree, html

from kbuild.errors import UnusableFileError
from kbuild.read.layout import clean, join_paragraphs, tidy

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    "|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_NOT_PROSE = (
    "//head|//script|//style|//noscript|//template|//svg|//math|//iframe|//object|//select|//button|//textarea"
    "|//video|//audio|//rt|//sup[a]|//a[sup and not(text())]|//pre[code]|//*[@hidden]"
    "|//a[.='#' or .='¶' or .='§']"
)
_BREAK, _LINE = "\x00", "\x01"  # neither is left in clean text
_LINE_BEFORE_LOWER_CASE = re.compile(f"{_LINE}(?=\\s*[a-z])")


def declared_charset(data: bytes) -> str | None:
    """Return the charset that an HTML or XML file names."""
    return EncodingDetector.find_declared_encoding(data, is_html=True)


def parse(markup: str) -> html.HtmlElement:
    """Return the tree of a page or a fragment."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers read on past the closing tags; the parser would not.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", clean(markup))
    tree = etree.fromstring(markup.encode() + b"<p>", parser)
    check_depth(parser)
    return tree if tree is not None else html.Element("html")


def check_depth(parser: etree.XMLParser | etree.HTMLParser) -> None:
    """Refuse a tree that the parser gave up on for its depth."""
    if any("depth" in entry.message for entry in parser.error_log):
        raise UnusableFileError("Its tags are nested more than 2,048 deep. Close them, or save it as text.")


def drop(elements: list[html.HtmlElement]) -> None:
    """Take elements out of their tree, keeping the text that follows each."""
    for element in elements:
        if element.getparent() is not None:
            element.clear(keep_tail=True)


def drop_non_prose(tree: html.HtmlElement) -> None:
    """Take out scripts, controls, code blocks and footnote marks."""
    drop(tree.xpath(_NOT_PROSE))


def text_of(root: html.HtmlElement) -> str:
    """Return the tidy text under `root`. Each block and each table cell is a paragraph."""
    drop_non_prose(root)
    for block in list(root.iter("pre")):
        paragraphs = tidy(block.text_content()).split("\n\n")
        block.clear(keep_tail=True)
        for paragraph in paragraphs:
            etree.SubElement(block, "p").text = paragraph
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if _BLOCK.fullmatch(element.tag):
            pieces.append(_BREAK)
        if event == "start":
            pieces.append(_LINE if element.tag == "br" else clean(element.text or ""))
        elif element is not root:
            pieces.append(clean(element.tail or ""))
    text = _LINE_BEFORE_LOWER_CASE.sub(" ", "".join(pieces))
    return join_paragraphs(text.replace(_LINE, _BREAK).split(_BREAK))
