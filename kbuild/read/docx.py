"""Word documents: the body and its notes, as they read with all tracked changes accepted."""

import re
from zipfile import ZipFile

from lxml import etree

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.content import open_package
from kbuild.read.fields import short
from kbuild.read.layout import join_paragraphs, tidy
from kbuild.read.markup import check_depth
from kbuild.records.texts import Reading, ReadOptions, Text

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a DOCX file as one record. Page headers, footers, comments and tables of contents are left out."""
    package = open_package(data)
    main = min(name for name in package.namelist() if _MAIN_PART.fullmatch(name))
    styles = {
        _attribute(style, "styleId"): _attribute(style.find("{*}name"), "val").lower()
        for style in _part(package, "word/styles.xml").iter("{*}style")
    }
    paragraphs = [
        (styles.get(_attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"), ""), text)
        for name in (main, *_NOTES)
        for paragraph in _part(package, name).iter("{*}p")
        if (text := _text(paragraph)).strip()
    ]
    if not paragraphs and any("/media/" in name for name in package.namelist()):
        raise UnusableFileError("It holds only pictures. Run OCR on them and load the result.")
    titles = [text for style, text in paragraphs[:20] if style == "title"]
    titles += [_part(package, "docProps/core.xml").findtext("{*}title") or ""]
    titles += [text for style, text in paragraphs[:1] if style == "heading 1"]
    prose = (tidy(text) if "\n" in text else text for style, text in paragraphs if not style.startswith("toc "))
    text = join_paragraphs(part for paragraph in prose for part in paragraph.split("\n\n"))
    return Reading(texts=[Text(text=text, title=next(filter(None, map(short, titles)), ""))])


def _part(package: ZipFile, name: str) -> etree._Element:
    if name not in package.namelist():
        return etree.Element("missing")
    limits.check_size(package.getinfo(name).file_size, limits.DOCX_PART_BYTES, "The unpacked document")
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    try:
        root = etree.fromstring(package.read(name), parser)
    except etree.XMLSyntaxError:
        check_depth(parser)
        raise
    # A text box is stored twice, the second time as a fallback.
    etree.strip_elements(root, "{*}Fallback", "{*}del", "{*}moveFrom", with_tail=False)
    return root


def _attribute(element: etree._Element | None, name: str) -> str:
    """Strict and transitional files put the same attribute in different namespaces."""
    items = [] if element is None else element.items()
    return next((str(value) for key, value in items if key.rpartition("}")[2] == name), "")


def _text(paragraph: etree._Element) -> str:
    pieces = []
    for run in paragraph.iter("{*}r"):
        hidden = run.find("{*}rPr/{*}vanish")
        is_hidden = hidden is not None and _attribute(hidden, "val") not in ("0", "false")
        if not is_hidden and next(run.iterancestors("{*}p")) is paragraph:
            for child in run.iterchildren("{*}*"):
                name = etree.QName(child).localname
                pieces.append((child.text or "") if name == "t" else _CHARACTERS.get(name, ""))
    return "".join(pieces)
