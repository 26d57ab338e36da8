"""Whether a clause is asserted: its negation, modality and speaker."""

from typing import NamedTuple

from kbuild.extract.text.triples.clauses import AUXILIARIES, DIRECT, SUBJECTS, Clause
from kbuild.extract.text.triples.tree import Tree
from kbuild.records.mentions import word_set


def _labelled(**words_by_label: str) -> dict[str, str]:
    return {word: label for label, words in words_by_label.items() for word in words.split()}


_MODALS = _labelled(future="will shall 'll ’ll wo", possible="may might can ca could", hypothetical="would 'd ’d",
                    required="must should ought need")  # fmt: skip
_HEDGES = word_set("""
    allegedly reportedly apparently perhaps maybe possibly probably likely unlikely supposedly presumably seemingly
    purportedly potentially arguably almost nearly hopefully falsely wrongly
""")
_CONDITIONS = word_set("if unless whether provided providing assuming suppose supposing lest until once")
_NEGATIVES = word_set("no neither nor none nobody nothing never hardly scarcely nowhere")
SPEECH = word_set("""
    say tell add report announce state note explain write confirm disclose reveal admit acknowledge concede recall
    comment reply point show find know discover learn realise realize stress emphasise emphasize
""")
# What a verb does to a clause or an infinitive that it governs.
_GOVERNORS = _labelled(
    denied="deny dispute reject refute doubt dismiss",
    wished="want wish hope like love prefer dream urge ask demand request call recommend",
    planned="plan intend aim propose seek try attempt prepare decide promise vow threaten offer consider schedule go",
    expected="expect predict forecast project anticipate estimate",
    required="have need require order",
    unrealised="fail refuse decline forget neglect avoid stop cease pretend",
)
# "Managed to buy" entails buying, and an agreement is an event of its own.
_ENTAILING = word_set("manage begin start continue keep help agree")
_BY_PREPOSITION = _labelled(unrealised="without instead from against")
_REAL_PREPOSITIONS = word_set("after by since despite while")
_HEARSAY = word_set("rumour rumor allegation claim speculation gossip legend myth forecast")
_CLAUSE_DEPS = word_set("ROOT conj ccomp xcomp advcl relcl acl pcomp csubj csubjpass parataxis dep")


class Stance(NamedTuple):
    negated: bool = False
    modality: str | None = None  # None when plainly asserted
    speaker: int | None = None


class Stances:
    """The stance at every token of a text, handed down from each verb to what it governs."""

    def __init__(self, tree: Tree, subjects: dict[int, int]) -> None:
        self._tree, self._subjects = tree, subjects
        self._at = [Stance()] * tree.size
        # What holds for a whole sentence or quotation, whatever the verb: a question, a condition, a speaker.
        self._scope = [Stance()] * tree.size
        for sentence in tree.sentences:
            if any(tree.word[token] == "?" for token in sentence[-3:]):
                self._scope[sentence.start : sentence.stop] = [Stance(modality="question")] * len(sentence)
        for token in tree.top_down:
            head = tree.head[token]
            if head == token or (tree.dep[token] in _CLAUSE_DEPS and self._is_clause(token)):
                self._scope[token] = self._inherited(token)
                self._at[token] = self._own(token, self._scope[token])
            else:
                self._scope[token], self._at[token] = self._scope[head], self._at[head]

    def of(self, clause: Clause) -> Stance:
        if clause.implied:  # "Ada, a chemist, may leave" still says that she is a chemist
            return Stance(speaker=self._scope[clause.verb].speaker)
        stance = self._at[clause.verb]
        core = [other for rank, other in enumerate(clause.arguments) if rank == 0 or other.role in DIRECT]
        ends = (clause.subject, *(argument.head for argument in core if argument.role != "ccomp"))
        if not stance.negated and any(self._is_negative(end) for end in ends):
            return stance._replace(negated=True)
        return stance

    def _is_clause(self, token: int) -> bool:
        return self._tree.pos[token] in ("VERB", "AUX") or self._tree.child(token, SUBJECTS) is not None

    def _is_negative(self, noun: int) -> bool:
        tree = self._tree
        return tree.lower[noun] in _NEGATIVES or any(
            tree.lower[child] in _NEGATIVES or tree.dep[child] == "neg"
            for child in tree.children[noun][:4]
            if child < noun or tree.lower[child] == "nor"
        )

    def _inherited(self, verb: int) -> Stance:
        tree = self._tree
        dep, head = tree.dep[verb], tree.head[verb]
        scope, outer = self._scope[head], self._at[head]
        if head == verb:
            return scope
        lemma = tree.lemma[head].lower()
        if dep == "ccomp":
            is_impersonal = lemma in ("be", "seem", "appear") or tree.child(head, ("auxpass",)) is not None
            speaker = outer.speaker if is_impersonal else self._subjects.get(head)
            if lemma in SPEECH and not is_impersonal:
                return Stance(False, "uncertain" if outer.negated else outer.modality, speaker)
            if verb < head and tree.child(verb, ("mark",)) is None and lemma in ("be", "have"):
                return scope  # two sentences joined by a comma or semicolon
            return Stance(False, _GOVERNORS.get(lemma, "claimed"), speaker)
        if dep == "xcomp":
            modality = None if lemma in _ENTAILING else _GOVERNORS.get(lemma, "uncertain")
            return Stance(outer.negated, outer.modality or modality, outer.speaker)
        if dep == "conj":
            shares = tree.child(verb, SUBJECTS) is None and tree.child(verb, AUXILIARIES) is None
            if shares:
                return outer._replace(negated=outer.negated and tree.tag[verb] == tree.tag[head] != "VBD")
            return scope._replace(modality=outer.modality) if outer.modality == "conditional" else scope
        if dep == "pcomp":
            modality = None if lemma in _REAL_PREPOSITIONS else _BY_PREPOSITION.get(lemma, "hypothetical")
            return Stance(False, modality or outer.modality or ("uncertain" if outer.negated else None), outer.speaker)
        if dep == "acl" and tree.child(verb, SUBJECTS) is not None:  # "the rumour that ..."
            return Stance(False, "claimed", outer.speaker)
        if dep == "relcl" and (tree.is_name(head) or tree.follows_comma(verb)):
            return Stance(speaker=outer.speaker)
        return Stance(False, outer.modality or ("uncertain" if outer.negated else None), outer.speaker)

    def _own(self, verb: int, inherited: Stance) -> Stance:
        tree = self._tree
        negated, modality, speaker = inherited
        own = None
        for child in tree.children[verb]:
            dep, word = tree.dep[child], tree.lower[child]
            if dep == "neg" or (word in _NEGATIVES and dep not in DIRECT):
                is_contrast = tree.lower[min(child + 1, tree.size - 1)] in ("only", "just") or (
                    child > verb and tree.word[child - 1] == ","
                )
                negated = negated or not is_contrast
            elif dep == "aux":
                if word in _MODALS:
                    own = own or _MODALS[word]
                elif word == "to" and tree.dep[verb] != "xcomp":
                    own = own or "planned"
            elif dep == "advmod" and word in _HEDGES:
                own = own or "uncertain"
            elif dep == "advmod" and word == "longer":
                negated = negated or tree.lower[child - 1] == "no"
            elif dep == "parataxis" and child in self._subjects:
                speaker = self._subjects[child]
                own = own or (None if tree.lemma[child] in SPEECH else "claimed")
            elif dep == "prep" and word == "according" and child + 1 < tree.size:
                speaker = tree.child(child + 1, ("pobj",))
                own = own or ("claimed" if speaker and tree.lemma[speaker] in _HEARSAY else None)
            elif dep in ("npadvmod", "prep") and self._is_ahead(verb, child):
                own = own or "future"
            elif dep == "advcl" and self._is_condition(child):
                own = "conditional"
        if self._is_condition(verb):
            own = "conditional"
            self._scope[verb] = inherited._replace(modality=own)
        return Stance(negated, modality or own, speaker)

    def _is_ahead(self, verb: int, time: int) -> bool:
        """As in "is buying it next year"."""
        tree = self._tree
        if tree.tag[verb] not in ("VBG", "VBZ", "VBP"):
            return False
        return any(
            tree.lower[t] in ("next", "tomorrow") and tree.is_time(t)
            for t in range(tree.left[time], tree.right[time] + 1)[:4]
        )

    def _is_condition(self, verb: int) -> bool:
        tree = self._tree
        first = tree.left[verb]
        inverted = tree.dep[verb] == "advcl" and tree.lower[first] in ("had", "should", "were")
        return inverted or any(
            tree.lower[child] in _CONDITIONS and tree.dep[child] == "mark" for child in tree.children[verb][:4]
        )
