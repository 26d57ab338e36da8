import os

import pytest

from kbuild.errors import UnusableFileError
from kbuild.read import limits, walk
from kbuild.read.aligned import read_aligned
from kbuild.read.examples import read_examples
from kbuild.read.history import read_history
from kbuild.read.lines import read_lines
from kbuild.read.pairs import read_pairs
from kbuild.read.triples import read_triples


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("Some text.")
    return [root / name for name in names]


def test_litter_and_knowledge_bases_are_passed_over(tmp_path):
    wanted = make(tmp_path, "a b.txt", "kbuild.toml", "sub/é.md")
    make(tmp_path, ".git/x", "~$plan.docx", "Thumbs.db", "kb/kbuild.toml", "kb/x.txt", "out/x.txt")
    assert walk(tmp_path, [tmp_path / "out"]) == (wanted, [])


def test_a_file_named_outright_is_taken_even_if_hidden(tmp_path):
    files = make(tmp_path, ".notes")
    assert walk(files[0], []) == (files, [])


def test_links_and_special_files(tmp_path):
    source = tmp_path / "source"
    make(tmp_path, "source/real/a.txt", "elsewhere/b.txt", "private/c.txt")
    for name, target in {"alias": "real", "far": "../elsewhere", "up": "..", "gone": "nothing", "loop": "loop"}.items():
        (source / name).symlink_to(target)
    os.mkfifo(source / "pipe")
    files, skipped = walk(source, [])
    assert files == [source / "far/b.txt", source / "real/a.txt"]
    assert [(path.name, cause.split(".")[0]) for path, cause in skipped] == [
        ("gone", "It is a broken link"),
        ("loop", "It is a broken link"),
        ("pipe", "It is a pipe, socket or device"),
    ]


@pytest.mark.parametrize(
    "read", [read_examples, read_history, read_lines, read_pairs, read_triples, lambda path: read_aligned([path] * 2)]
)
def test_no_reader_opens_a_pipe(tmp_path, read):
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(UnusableFileError, match="pipe, socket or device"):
        read(tmp_path / "pipe.csv")


def test_folders_past_the_limit_are_listed(tmp_path):
    reached, _ = make(
        tmp_path, *("d/" * depth + "a.txt" for depth in (limits.FOLDER_NESTING, limits.FOLDER_NESTING + 1))
    )
    files, [(_, cause)] = walk(tmp_path, [])
    assert files == [reached]
    assert "folders deep" in cause


def test_a_missing_source_is_reported(tmp_path):
    files, [(path, cause)] = walk(tmp_path / "gone", [])
    assert (files, path.name) == ([], "gone")
    assert "No such file" in cause
