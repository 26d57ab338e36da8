"""`kbuild learn taxonomy` and `kbuild taxonomy`."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Unpack

from msgspec.structs import replace

from kbuild.api.commands import Commands, Filters
from kbuild.api.loading import PathLike
from kbuild.errors import NotLearnedError, UsageError
from kbuild.learn.taxonomy.agreement import cohens_kappa, multi_pi, precision_recall_f1
from kbuild.pipeline.learned import read_learned
from kbuild.records.checks import check_range
from kbuild.records.graph import Graph
from kbuild.records.hierarchy import ancestors, parents_of
from kbuild.records.learned import Learned
from kbuild.records.reports import Changes
from kbuild.records.rows import ALL_ROWS, Row, Rows
from kbuild.records.taxonomy import LEAST_PROBABILITY, SAMPLE, Example, Pair, Taxonomy
from kbuild.settings import Settings

_LEARNER = "kbuild"
_AGREEMENT = ("judge", "against", "pairs", "observed", "expected", "kappa", "multi_pi", "precision", "recall", "f1")


class LearnTaxonomy(Commands):
    def taxonomy(
        self, *, train: PathLike | None = None, alpha: float | None = None, min_probability: float = LEAST_PROBABILITY
    ) -> Rows:
        """Find which concepts are kinds or instances of which, as `IS_A` links. Gives the largest classes.

        `train` is a table of `hyponym`, `hypernym` and perhaps `label`. Its pairs are remembered; "" forgets them.
        `alpha` scales the weight of the words between two terms; it is otherwise estimated from your texts.
        """
        check_range("probability", min_probability, 0, 1)
        check_range("alpha", alpha, 0, 100)
        examples = None if train is None else _labelled(train, unlabelled=True) if train else []

        def learner(graph: Graph, learned: Learned) -> Learned:
            from kbuild.pipeline.learn_taxonomy import learn_taxonomy

            earlier = learned.taxonomy or Taxonomy()
            options = replace(earlier, alpha=alpha, least_probability=min_probability)
            options = options if examples is None else replace(options, examples=examples)
            return replace(learned, taxonomy=learn_taxonomy(graph, options, self._folder.progress))

        self._folder.learn("Learning the taxonomy", learner)
        return self._folder.runner().run("classes")


class TaxonomyLinks(Commands):
    def links(self, name: str | None = None, **filters: Unpack[Filters]) -> Rows:
        """The `IS_A` links at a concept, or all of them, with their evidence."""
        runner = self._folder.runner()
        rows = runner.run("is-a", concept=name, **filters)
        if not rows and not self._is_learned() and not runner.run("classes", limit=1):
            raise NotLearnedError("is-a links", "learn taxonomy")
        return rows

    def accept(self, hyponym: str, hypernym: str) -> Changes:
        """Say that the first is a kind of the second, for good. `curate.undo` takes it back."""
        return self._decide(hyponym, hypernym, is_right=True)

    def reject(self, hyponym: str, hypernym: str) -> Changes:
        """Say that the first is no kind of the second, for good. `curate.undo` takes it back."""
        return self._decide(hyponym, hypernym, is_right=False)

    def candidates(self, *, limit: int = SAMPLE) -> Rows:
        """A random sample of the pairs that the learner weighs, with an empty `label` to fill in."""
        from kbuild.pipeline.learn_taxonomy import candidates

        check_range("limit", limit, 0, ALL_ROWS)
        rows = self._judged(lambda graph, taxonomy: candidates(graph, taxonomy, limit, self._folder.progress))
        return Rows(("hyponym", "hypernym", "label", "sentence", "probability"), rows)

    def score(self, pairs: PathLike | Iterable[Pair]) -> Rows:
        """For each pair, or each row of a table, the probability that the first is a kind of the second at any depth.

        The terms need not be concepts. It is the learner's own view, which `accept` and `reject` do not change.
        """
        from kbuild.pipeline.learn_taxonomy import scored
        from kbuild.read.pairs import read_pairs

        if not isinstance(pairs, Iterable) or isinstance(pairs, str):
            pairs = [(example.hyponym, example.hypernym) for example in read_pairs(Path(pairs).expanduser()).examples]
        asked = list(pairs)
        rows = self._judged(lambda graph, taxonomy: scored(graph, taxonomy, asked, self._folder.progress))
        return Rows(("hyponym", "hypernym", "probability"), rows)

    def agreement(self, *files: PathLike, min_probability: float = LEAST_PROBABILITY) -> Rows:
        """Compare each two label files, all of them together, and the learner with each, on the pairs that they share.

        The learner's answers are the files' column `probability`. It needs no knowledge base.
        """
        from kbuild.read.pairs import key_of, read_pairs

        check_range("probability", min_probability, 0, 1)
        judges = [(str(file), {key_of(pair): bool(pair.label) for pair in _labelled(file)}) for file in files]
        scores = [read_pairs(Path(file).expanduser()).probabilities for file in files]
        learner = {pair: value >= min_probability for found in scores for pair, value in found.items()}
        rows = [_compared(pair) for pair in combinations(judges, 2)]
        rows += [_compared(judges)] if len(judges) > 2 else []
        rows += [_compared([(_LEARNER, learner), judge]) for judge in judges if learner.keys() & judge[1].keys()]
        if not rows:
            raise UsageError("There is nothing to compare. Give two label files, or one with the column probability.")
        return Rows(_AGREEMENT, rows)

    def _is_learned(self) -> bool:
        taxonomy = read_learned(self._folder.path).taxonomy
        return bool(taxonomy and taxonomy.fingerprint)

    def _judged(self, question: Callable[[Graph, Taxonomy], list[Row]]) -> list[Row]:
        """The judge needs the texts as the build holds them, so it runs as a learner that keeps nothing."""
        rows: list[Row] = []

        def learner(graph: Graph, learned: Learned) -> Learned:
            rows.extend(question(graph, learned.taxonomy or Taxonomy()))
            return learned

        self._folder.learn("Weighing the pairs", learner)
        return rows

    def _decide(self, hyponym: str, hypernym: str, *, is_right: bool) -> Changes:
        pair = self._lasting_name(hyponym), self._lasting_name(hypernym)
        if pair[0] == pair[1]:
            raise UsageError(f"{hyponym!r} and {hypernym!r} are one concept. Give two different ones.")

        def change(settings: Settings) -> Settings:
            replaced = {pair, pair[::-1]} if is_right else {pair}
            accepted = [earlier for earlier in settings.curation.is_a if earlier not in replaced]
            rejected = [earlier for earlier in settings.curation.not_is_a if earlier != pair]
            if is_right and pair[0] in ancestors(parents_of(accepted), pair[1]):
                raise UsageError(
                    f"Links that you accepted put {pair[1]!r} under {pair[0]!r}. Reject one of them first."
                )
            (accepted if is_right else rejected).append(pair)
            return replace(settings, curation=replace(settings.curation, is_a=accepted, not_is_a=rejected))

        if not is_right and not self._is_learned():
            self._folder.progress.notice("Until you run `kbuild learn taxonomy`, `drill` still guesses from names.")
        return self._folder.rebuild(change)

    def _lasting_name(self, name: str) -> str:
        """The concept's own name, or its id if another concept has that name too."""
        runner = self._folder.runner()
        identity = runner.concept_id(name)
        if not (found := runner.run("concept", concept=identity)):
            raise UsageError(f"No concept has the id {name}. Give its name.")
        own = str(found[0]["name"])
        return own if sum(row["name"] == own for row in runner.lookup(own)) == 1 else identity


def _labelled(file: PathLike, unlabelled: bool | None = None) -> list[Example]:
    from kbuild.read.pairs import read_pairs

    examples = read_pairs(Path(file).expanduser(), unlabelled=unlabelled).examples
    if labelled := [example for example in examples if example.label is not None]:
        return labelled
    raise UsageError(f"{file} has no labels. Write 1 or 0 in its column label.")


def _compared(judges: Sequence[tuple[str, dict[Pair, bool]]]) -> Row:
    names = [name for name, _ in judges]
    if not (shared := set.intersection(*(set(labels) for _, labels in judges))):
        raise UsageError(f"No pair has a label in each of {', '.join(names)}. Label copies of one file.")
    answers = [[labels[pair] for pair in shared] for _, labels in judges]
    pi = multi_pi(answers)
    figures: tuple[float | None, ...]
    if len(judges) > 2:
        figures = (*pi, None, pi.beyond_chance, None, None, None)
        names = ["all files", "each other"]
    else:
        kappa = cohens_kappa(*answers)
        figures = (*kappa, kappa.beyond_chance, pi.beyond_chance, *precision_recall_f1(*answers))
    rounded = (None if figure is None else round(figure, 7) for figure in figures)
    return dict(zip(_AGREEMENT, (*names, len(shared), *rounded), strict=True))
