from datetime import date

import polars as pl
import pytest

from kbuild.link.documents import distinct_documents


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("tides.txt.gz", "tides"),
        ("Report 3.1", "Report 3.1"),
        ("cafe\N{COMBINING ACUTE ACCENT}.md", "café"),
        (r"caf\xe9.txt", r"caf\xe9"),
        ("two\nlines.txt ", "two lines"),
    ],
)
def test_an_untitled_document_is_called_after_its_file(file, name):
    copy = dict.fromkeys(("id", "text", "text_id", "title", "key"), "")
    copy |= {"path": f"/notes/{file}", "day": date(2020, 1, 1), "pages": [0], "metadata": ["a"]}
    assert distinct_documents(pl.DataFrame([copy]))["name"].item() == name
