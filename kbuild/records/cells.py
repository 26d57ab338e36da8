"""Text that stays text in a spreadsheet or in XML."""

import re

CSV_FORMULA = re.compile(r"\s*[-=+@]")  # what a spreadsheet would compute
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_text(text: str) -> str:
    """Without the characters that XML cannot hold, even escaped."""
    return _NOT_XML.sub("\ufffd", text)
