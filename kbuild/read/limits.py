"""The limits past which input is refused. docs/formats.md states them."""

from kbuild.errors import UnusableFileError

MEGABYTE = 1_000_000

FILE_BYTES = 500 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE  # of a gzipped file, or the XML in a DOCX or xlsx file
DOCX_PART_BYTES = 200 * MEGABYTE  # of XML, whose tree takes ten times as much
HISTORY_BYTES = 2_000 * MEGABYTE  # of a browser's database
CODE_BYTES = 10 * MEGABYTE
MARKUP_BYTES = 50 * MEGABYTE  # of a text, Markdown or HTML file
TEXT_CHARACTERS = 10_000_000  # of one record; a very long novel has 3 million
TRIPLES = 1_000_000  # of an RDF file or a table of triples
PDF_PAGES = 20_000
SHEET_CELLS = 50_000_000  # in the rectangle that a sheet's cells span
NESTING = 32  # levels of lists and objects in a record
RDF_NESTING = 200  # of JSON-LD and of quoted triples; the parser of RDF/XML stops at 256
MARKDOWN_NESTING = 50  # levels of quotes and lists
FRONT_MATTER_CHARACTERS = 100_000
FOLDER_NESTING = 100
MESSAGE_BYTES = 100 * MEGABYTE  # the parser takes no more
ENCLOSED_NESTING = 8  # messages attached to messages
RECIPIENTS = 10_000  # of one message
FIELD_CHARACTERS = 1_000  # of a title, an id or a metadata value
FIELD_VALUES = 10_000  # metadata entries of one record


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse `what` if its size in bytes is past `limit`."""
    if size > limit:
        raise UnusableFileError(f"{what} is over the limit of {limit // MEGABYTE} MB. Split it into smaller files.")


def check_triples(count: int) -> None:
    """Refuse a file that holds more triples than the limit."""
    if count > TRIPLES:
        raise UnusableFileError(f"It is over the limit of {TRIPLES:,} triples. Load the part that you need.")


def check_length(characters: int) -> None:
    """Refuse a record's text that is past the limit."""
    if characters > TEXT_CHARACTERS:
        raise UnusableFileError(f"The text is over the limit of {TEXT_CHARACTERS:,} characters. Split it into parts.")
