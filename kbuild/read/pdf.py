"""PDF files with a text layer."""

import re
from statistics import median

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_raw

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.fields import short
from kbuild.read.layout import one_line
from kbuild.read.pages import Line, flow, without_margins
from kbuild.records.texts import Reading, ReadOptions, Text

_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")  # PDFium marks a hyphen at a line's end in place of the break
_LINE_END_HYPHEN = re.compile("[\x02\ufffe\xad\u2010]$")
_NO_TITLE = re.compile(
    r"(?i)^(?:untitled|microsoft \w+ - |(?:document|slide) ?\d*$|about:blank|\(anonymous)|\.\w{3,4}$"
)
_OCR = "Run OCR on it and load it again."


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a PDF as one record, with the offset at which each page starts."""
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium_raw.FPDF_ERR_PASSWORD, pdfium_raw.FPDF_ERR_SECURITY):
            raise UnusableFileError("It is encrypted. Save a copy without the password.") from error
        raise
    try:
        pages, scanned = _pages(document)
        title = short(document.get_metadata_value("Title"))
    finally:
        document.close()
    pages = without_margins(pages)
    text, starts = flow(pages)
    if not text or (len(scanned) == len(pages)):
        raise UnusableFileError(f"It has no text layer ({len(pages)} scanned or blank pages). {_OCR}")
    if sum(map(str.isalnum, text[:20_000])) < 0.3 * len(text[:20_000].replace(".", "")):
        raise UnusableFileError(f"Its fonts do not say which letters they show. {_OCR}")
    listed = ", ".join(map(str, scanned[:10])) + (f" and {len(scanned) - 10} more" if len(scanned) > 10 else "")
    problems = [f"Pages without a text layer: {listed}. {_OCR}"] if scanned else []
    if not title or _NO_TITLE.search(title):
        title = _heading(pages, text)
    return Reading(texts=[Text(text=text, title=title, pages=starts)], problems=problems)


def _pages(document: pdfium.PdfDocument) -> tuple[list[list[Line]], list[int]]:
    """Return the lines of each page, and the numbers of the pages that are only pictures."""
    if len(document) > limits.PDF_PAGES:
        raise UnusableFileError(f"It is over the limit of {limits.PDF_PAGES:,} pages. Split it into smaller files.")
    pages, scanned, characters = [], [], 0
    for number, page in enumerate(document, 1):
        layer = page.get_textpage()
        characters += layer.count_chars()
        limits.check_length(characters)
        pages.append(_lines(layer))
        # A scanner may stamp a few words on the picture.
        if layer.count_chars() < 40 and any(
            _fills(image, page) for image in page.get_objects([pdfium_raw.FPDF_PAGEOBJ_IMAGE])
        ):
            scanned.append(number)
        page.close()
    return pages, scanned


def _fills(image: pdfium.PdfObject, page: pdfium.PdfPage) -> bool:
    left, bottom, right, top = image.get_bounds()
    return bool((right - left) * (top - bottom) > 0.4 * page.get_width() * page.get_height())


def _lines(layer: pdfium.PdfTextPage) -> list[Line]:
    # One character an index, so that a place in the string finds its box.
    codes = (pdfium_raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars()))
    characters = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    lines = []
    for found in _LINE.finditer(characters):
        paired = found[0].strip().encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        if text := one_line(_LINE_END_HYPHEN.sub("-", paired).replace("\uf0b7", "•").replace("\uf0a7", "•")):
            places = [index for index in range(*found.span()) if not characters[index].isspace()]
            boxes = [layer.get_charbox(places[(len(places) - 1) * step // 4], loose=True) for step in range(5)]
            size = median(top - bottom for _, bottom, _, top in boxes)
            lines.append(Line(text, boxes[0][0], boxes[-1][2], median(box[1] for box in boxes), max(size, 1)))
    return lines


def _heading(pages: list[list[Line]], text: str) -> str:
    """Return the first paragraph if it is set in larger type than the body."""
    lines = [line for page in pages[:5] for line in page]
    first = text.partition("\n")[0]
    body_size = median(line.size for line in lines for _ in line.text.split()) if lines else 0
    return short(first) if lines and lines[0].size > 1.15 * body_size and len(first) < 200 else ""
