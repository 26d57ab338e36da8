"""`kbuild learn topics`."""

from kbuild.api.commands import Commands
from kbuild.api.items import checked_kind, item_matrix
from kbuild.api.topic_names import root_of
from kbuild.api.topic_work import TopicWork, checked_options
from kbuild.pipeline.learned import read_learned
from kbuild.records.items import CLASSES, DOCUMENTS, ITEM_KINDS
from kbuild.records.ontology import TopicOptions
from kbuild.records.rows import ALL_ROWS, Rows


class _Learner(TopicWork):
    def learn(self, of: str | None, options: TopicOptions) -> Rows:
        from kbuild.learn.ontology.refit import refit

        folder = self._folder
        wanted = {checked_kind(of)} if of else set()
        folder.rebuild(lambda settings: settings)
        earlier = read_learned(folder.path).topics
        if not of:
            wanted = {kind for kind in (DOCUMENTS, CLASSES, *earlier) if len(item_matrix(folder, kind))}
        kinds = [kind for kind in ITEM_KINDS if kind in wanted] or [self._usual_kind()]
        for kind in kinds:
            edit = f"learn the topics of {kind} again" if kind in earlier else None
            with self._editing(edit, root_of(kind)) as draft, folder.progress.task(f"Finding the topics of {kind}"):
                refit(draft, options)
            found = len(draft.outline().children[draft.root])
            if options.count and found != options.count:
                cause = "your edits are kept" if any(t.edited for t in draft.topics.values()) else "too few differ"
                folder.progress.notice(f"The {kind} are in {found} topics, not {options.count}: {cause}.")
        tree = folder.runner().run("topics", limit=ALL_ROWS)
        return Rows(tree.columns, (row for row in tree if row["of"] in kinds))


class LearnTopics(Commands):
    def topics(
        self, *, of: str | None = None, count: int | None = None, depth: int | None = None, method: str | None = None
    ) -> Rows:
        """Find the topics of the documents and classes, or `of` one kind of item. Gives the tree, parents first.

        Each topic is divided into `count` subtopics, or as many as fit, down to `depth` levels: 2, or with a count 1.
        Your edits are kept, and topics that persist keep their ids.
        """
        return _Learner(self._folder).learn(of, checked_options(count, depth, method))
