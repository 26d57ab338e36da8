import shutil
from pathlib import Path

import pytest

from kbuild import KnowledgeBase
from kbuild.api.sources import with_source, without_path
from kbuild.errors import UsageError
from kbuild.pipeline.inventory import save_inventory, take_inventory
from kbuild.pipeline.learned import read_learned, write_learned
from kbuild.pipeline.moves import follow_moves
from kbuild.progress import SILENT
from kbuild.records.comparison import Matches
from kbuild.records.learned import Learned
from kbuild.records.texts import ReadOptions
from kbuild.records.types import Typing
from kbuild.settings import Settings, Source, read_settings, write_settings
from tests.support import contents, facts_of, write_stories


def test_a_part_of_a_source_stays_out_until_it_is_loaded_again(kb, docs):
    kb.load(write_stories(docs))
    whole = contents(kb)
    kb.remove(docs / "story3.txt")
    status = kb.load(docs).status
    assert ("Omar Haddad", "criticise", "Ada Byrne") not in facts_of(kb)
    assert [row["path"] for row in status.skipped] == [str(docs / "story3.txt")]
    kb.load(docs / "story3.txt")
    assert contents(kb) == whole

    shutil.rmtree(docs)
    assert kb.remove(docs / "story3.txt").status.counts["documents"] == 4


def test_a_removed_part_belongs_to_the_innermost_source(docs):
    (docs / "a" / "b").mkdir(parents=True)
    sources = without_path([Source(path=str(docs))], str(docs / "a" / "b"))
    sources = with_source(sources, docs / "a", lambda earlier: ReadOptions())
    assert [source.removed for source in sources] == [(), ("b",)]
    assert without_path(sources, "a") == [Source(path=str(docs), removed=("a",))]
    with pytest.raises(UsageError, match="does not exist"):
        without_path(sources, str(docs / "typo"))


def test_a_knowledge_base_moves_with_its_sources(host, tmp_path):
    (tmp_path / "old" / "docs").mkdir(parents=True)
    with host.fresh(tmp_path / "old" / "kb") as base:
        counts = base.load(write_stories(tmp_path / "old" / "docs")).status.counts
    (tmp_path / "old").rename(tmp_path / "new")
    with KnowledgeBase(tmp_path / "new" / "kb") as moved:
        report = moved.load(tmp_path / "new" / "docs")
    assert (report.changes.extracted, report.status.counts) == (0, counts)
    assert [(row["source"], row["missing"]) for row in report.status.sources] == [(f"{tmp_path}/new/docs", False)]


@pytest.fixture
def old(tmp_path):
    """A folder with `docs`, and a `kb` that has listed them and one of them by itself."""
    folder = tmp_path / "old"
    (folder / "kb" / "cache").mkdir(parents=True)
    (folder / "docs").mkdir()
    write_stories(folder / "docs")
    sources = [Source(path=f"{folder}/docs"), Source(path=f"{folder}/docs/story0.txt", options=ReadOptions(year=2020))]
    write_settings(folder / "kb", Settings(format=1, id="1", sources=sources))
    followed(folder / "kb")
    save_inventory(take_inventory(sources, folder / "kb", folder / "kb" / "cache", SILENT), folder / "kb" / "cache")
    return folder


def followed(folder, *given):
    """The folder of the sources afterwards."""
    assert follow_moves(folder, read_settings(folder), given, SILENT) == read_settings(folder)
    outer, inner = read_settings(folder).sources
    assert (Path(inner.path).parent, inner.options.year) == (Path(outer.path), 2020)
    return Path(outer.path)


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_sources_that_came_along_are_followed_though_edited(old, tmp_path, carry):
    new = carry(old, tmp_path / "new")
    (new / "docs" / "story1.txt").unlink()
    (new / "docs" / "story0.txt").write_text("Edited.")
    assert followed(new / "kb") == new / "docs"


@pytest.mark.parametrize(("source", "expected"), [("old/docs", "new/docs"), ("old", "old")])
def test_without_a_cache_only_a_namesake_is_followed(old, tmp_path, source, expected):
    shutil.rmtree(old / "kb" / "cache")
    settings = Settings(format=1, id="1", sources=[Source(path=str(tmp_path / source))])
    [found] = follow_moves(old.rename(tmp_path / "new") / "kb", settings, (), SILENT).sources
    assert found.path == str(tmp_path / expected)


def test_other_files_in_the_same_place_are_not_followed(old, tmp_path):
    (tmp_path / "docs").mkdir()
    write_stories(tmp_path / "docs", ["Another story."])
    assert followed((old / "kb").rename(tmp_path / "kb")) == old / "docs"


def test_a_missing_source_is_known_again_only_by_all_its_files(old, tmp_path):
    copy, part = (shutil.copytree(old / "docs", tmp_path / name) for name in ("copy", "part"))
    (part / "story4.txt").unlink()
    assert followed(old / "kb", copy) == old / "docs"
    shutil.rmtree(old / "docs")
    assert followed(old / "kb", part) == old / "docs"
    assert followed(old / "kb", part, copy) == copy


def test_what_was_learned_of_a_source_follows_it(old, tmp_path):
    def learned(docs, sides, pair):
        return Learned(matches=[Matches(None, sides, "", [pair])], types=Typing("", f"{docs}/story2.txt", [], []))

    other = f"{tmp_path}/other"
    write_learned(old / "kb", learned(old / "docs", (f"{old}/docs", other), ("ours", "theirs", 1.0)))
    new = followed(old / "kb", (old / "docs").rename(tmp_path / "papers"))
    assert read_learned(old / "kb") == learned(new, (other, str(new)), ("theirs", "ours", 1.0))
