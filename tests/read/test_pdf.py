import pytest
from fpdf import FPDF
from PIL import Image

from kbuild.errors import UnusableFileError

PLACES = ["Wick", "Alder", "Skerry", "Holm", "Varra", "Lune", "Orsay"]
PROSE = [
    f"The board at {place} met on Monday and approved a plan for the quay at {other}, which Mara Quill of Tern Lines "
    f"had asked for since the storm. The work at {place} will take a year and a half, and the ferry to {other} will "
    "use the old pier until the new one is ready."
    for place in PLACES
    for other in PLACES
]


class Report(FPDF):
    def header(self):
        self.set_font("helvetica", size=11)
        self.cell(0, 12, "Harbour Board: annual report", new_x="LMARGIN", new_y="NEXT")

    def footer(self):
        self.set_y(-15)
        self.cell(0, 10, f"Confidential - page {self.page_no()}", align="C")


def typed(*pages):
    """Return a PDF with these lines on its pages. None stands for a scanned page."""
    pdf = FPDF()
    pdf.set_font("courier", size=11)
    for lines in pages:
        pdf.add_page()
        if lines is None:
            pdf.image(Image.new("L", (20, 30)), 0, 0, 210, 297)
        for number, line in enumerate(lines or []):
            pdf.text(20, 30 + 5 * number, line)
    return pdf


@pytest.mark.parametrize("align", ["L", "J"])
def test_paragraphs_come_back_whole_without_headers_and_footers(read, align):
    pdf = Report()
    pdf.add_page()
    pdf.set_font_size(20)
    pdf.cell(0, 14, "Quays and piers", new_x="LMARGIN", new_y="NEXT")
    pdf.set_font_size(11)
    for paragraph in PROSE:
        pdf.multi_cell(120, 5, paragraph, align=align)
        pdf.ln(4)
    [record] = read("report", pdf.output()).texts
    assert record.text.split("\n\n") == ["Quays and piers", *PROSE]
    assert record.title == "Quays and piers"
    assert len(record.pages) == pdf.pages_count > 3


def test_hyphens_and_page_offsets(read):
    first = [
        "The harbour board approved the con-",
        "struction of a quay for the state-",
        "owned ferries that will sail from",
    ]
    [record] = read("a.pdf", typed(first, [], ["Port Alder."]).output()).texts
    start = "The harbour board approved the construction of a quay for the state-owned ferries that will sail from "
    assert record.text == start + "Port Alder."
    assert record.pages == (0, len(start), len(start))


def test_scanned_pages(read):
    with pytest.raises(UnusableFileError, match=r"no text layer \(2 scanned.*OCR"):
        read("a.pdf", typed(None, None).output())
    reading = read("a.pdf", typed(["The ferry left."], None).output())
    assert reading.texts[0].text == "The ferry left."
    assert reading.problems[0].startswith("Pages without a text layer: 2.")


def test_encrypted(read):
    pdf = typed(["The ferry left."])
    pdf.set_encryption(owner_password="owner", user_password="user")
    with pytest.raises(UnusableFileError, match="encrypted"):
        read("a.pdf", pdf.output())
