import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import STORIES, contents, write_table

NAMES = st.sampled_from(["a.txt", "b.txt", "deep/c.md", "rows.jsonl"])
TEXTS = st.lists(st.sampled_from(STORIES), min_size=1, max_size=3)
EDITS = st.one_of(
    st.tuples(st.just("write"), NAMES, TEXTS),
    st.tuples(st.just("write"), NAMES, TEXTS),
    st.tuples(st.just("move"), NAMES, NAMES),
    st.tuples(st.just("delete"), NAMES, st.none()),
)


def apply(folder, action, name, detail):
    path = folder / name
    if action == "write" and path.suffix == ".jsonl":
        write_table(path, [{"date": f"2024-01-0{n + 1}", "text": text} for n, text in enumerate(detail)])
    elif action == "write":
        path.write_text("\n\n".join(detail))
    elif action == "move" and path.exists():
        path.replace(folder / detail)
    else:
        path.unlink(missing_ok=True)


@settings(max_examples=8)
@given(st.lists(st.lists(EDITS, min_size=2, max_size=4), min_size=2, max_size=3))
def test_any_sequence_of_edits_gives_the_graph_of_a_fresh_build(host, tmp_path_factory, rounds):
    scratch = tmp_path_factory.mktemp("edits")
    docs = scratch / "docs"
    (docs / "deep").mkdir(parents=True)
    with host.fresh(scratch / "kb") as updated:
        for edits in rounds:
            for edit in edits:
                apply(docs, *edit)
            updated.load(docs)
        after_updates = contents(updated)
    shutil.rmtree(scratch / "kb")
    with host.fresh(scratch / "kb") as fresh:
        fresh.load(docs)
        assert after_updates == contents(fresh)
