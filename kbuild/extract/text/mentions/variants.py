"""Which names of one text are the same entity: full and short names, acronyms and their expansions."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.gazetteer import DEMONYMS, FIRST_NAMES
from kbuild.extract.text.mentions.phrases import SUBJECTS, Entity, Phrase, Words
from kbuild.records.mentions import FIRST_NAME, SURNAME, TERM
from kbuild.records.spelling import acronyms_of, is_incorporated, name_words, without_legal_suffix
from kbuild.records.wordlists import PLACES

_GENERIC = lexicon.ORGANIZATION_WORDS | lexicon.PLACE_WORDS | lexicon.EVENT_WORDS | lexicon.PASSING_ADJECTIVES
_COMMON_NOUNS = lexicon.ORGANIZATION_WORDS | lexicon.COMPASS
_GENERATIONS = frozenset({"jr", "sr", "junior", "senior", "ii", "iii", "iv"})
# More candidates than this make a short name hopeless, and a long text slow.
_MOST_CANDIDATES = 30
_CHAPTER = 2_000  # tokens for which a full name stays in the reader's mind


@dataclass(slots=True, eq=False)
class _Spelling:
    """The names of a text that have the same words."""

    parts: tuple[str, ...]
    phrases: list[Phrase] = field(default_factory=list)
    entity: Entity = field(init=False)
    incorporated: bool = False

    @property
    def first(self) -> int:
        return self.phrases[0].start


def unite_variants(words: Words, names: list[Phrase], terms: list[Phrase]) -> None:
    """Give the names of one thing the same entity, which has the fullest of them as its form."""
    spellings = _spellings(names)
    containing: dict[str, list[_Spelling]] = defaultdict(list)
    for spelling in sorted(spellings, key=lambda spelling: -len(spelling.parts)):
        candidates = containing[spelling.parts[0]] + containing[spelling.parts[-1]]
        candidates += containing[spelling.parts[0].removesuffix("s")]
        fuller = [full for full in dict.fromkeys(candidates) if _shortens(words, spelling, full)]
        _settle(words, spelling, fuller)
        for word in {*spelling.parts[:2], *spelling.parts[-2:]}:
            if len(containing[word]) < _MOST_CANDIDATES:
                containing[word].append(spelling)
    _expand_acronyms(words, spellings, terms)
    _follow_stated_aliases(words, names)
    for name in names:
        # "The Commission" is a common noun with a capital, unless the text says which.
        if name.entity.form.lower() in _COMMON_NOUNS:
            name.entity = Entity(name.entity.form.lower(), TERM)


def _spellings(names: list[Phrase]) -> list[_Spelling]:
    spellings: dict[tuple[str, ...], _Spelling] = {}
    for name in names:
        full = name_words(name.entity.form)
        parts = without_legal_suffix(full)
        if len(parts) == 1 and parts[0] in _GENERIC:
            parts = full
        spelling = spellings.setdefault(parts, _Spelling(parts))
        spelling.phrases.append(name)
        spelling.incorporated |= is_incorporated(full)
    for spelling in spellings.values():
        entities = [phrase.entity for phrase in spelling.phrases]
        votes = Counter(entity.kind for entity in entities if entity.kind != "other")
        kind = votes.most_common(1)[0][0] if votes else "other"
        titled = any(entity.nouns for entity in entities)
        spelling.entity = Entity(
            form=max(
                (entity.form for entity in entities),
                key=lambda form: (not form.isupper(), not form.endswith(("'s", "’s")), len(form)),
            ),
            kind="organization" if spelling.incorporated else "person" if titled else kind,
            gender=next((entity.gender for entity in entities if entity.gender), ""),
        )
        if len(spelling.parts) == 1 and spelling.entity.kind == "person":
            spelling.entity.partial = SURNAME if titled else FIRST_NAME if spelling.parts[0] in FIRST_NAMES else ""
    return list(spellings.values())


def _shortens(words: Words, short: _Spelling, full: _Spelling) -> bool:
    if short.parts == full.parts[::-1] and len(short.parts) == 2:
        return "person" in (short.entity.kind, full.entity.kind)
    if len(short.parts) >= len(full.parts) or short.incorporated:
        return False
    if any(word.isdigit() for word in set(full.parts) - set(short.parts)):
        return False
    if " ".join(short.parts) in PLACES:
        return (
            any(_acts(words, name) for name in short.phrases)
            and short.parts == full.parts[-1:]
            and _shortens_person(words, short, full)
        )
    if len(full.parts) == 2 and short.parts == (full.parts[0] + "s",):
        return full.parts[1] in ("islands", "mountains", "games", "awards")
    return _shortens_person(words, short, full) or _shortens_organization(short, full)


def _acts(words: Words, name: Phrase) -> bool:
    return words.dep[name.head] in ("nsubj", "poss") and words.at(name.start - 1) != "the"


def _shortens_person(words: Words, short: _Spelling, full: _Spelling) -> bool:
    parts = full.parts[:-1] if full.parts[-1] in _GENERATIONS or len(full.parts[-1]) == 1 else full.parts
    if full.entity.kind != "person":
        # The recogniser misses many people. A name whose last word then acts on its own is one of them.
        plain = len(parts) <= 3 and not full.incorporated and _GENERIC.isdisjoint(parts) and "and" not in parts
        plain &= DEMONYMS.isdisjoint(parts) and PLACES.isdisjoint(parts[:-1])
        acts = sum(_acts(words, name) for name in short.phrases)
        if short.entity.kind == "person" and len(parts) == 2 and plain and full.entity.kind != "place":
            is_first_name = short.parts[0] == parts[0] and parts[1] not in PLACES and full.first < short.first
            return short.parts[0] == parts[1] or (is_first_name and acts > 0)
        named_first = full.first < short.first and not short.entity.form.isupper() and "of" not in parts
        if parts[0] == "st" and short.entity.kind == "person":
            return acts > 0 and short.parts == parts[1:]
        least = 3 if full.entity.kind == "place" else 1
        return plain and acts >= least and named_first and short.parts == parts[-1:]
    if len(short.entity.form) < 5 and short.entity.form.isupper() and not full.entity.form.isupper():
        return False
    if sum(word not in lexicon.NAME_PARTICLES for word in parts) > 4:
        return False
    if short.parts == parts[-len(short.parts) :] and parts == full.parts:
        return True
    if len(short.parts) == 1:
        could_act = parts[0] in FIRST_NAMES or any(_acts(words, name) for name in short.phrases)
        is_first_name = short.parts[0] == parts[0] and short.entity.kind != "place" and could_act
        titled = any(phrase.entity.nouns & (lexicon.HONORIFICS - {"sir", "dame"}) for phrase in short.phrases)
        return short.parts[0] == parts[-1] or (is_first_name and not titled)
    return short.parts[0] == parts[0] and short.parts[-1] == full.parts[-1] and len(short.parts) == 2


def _shortens_organization(short: _Spelling, full: _Spelling) -> bool:
    if full.entity.kind not in ("organization", "other") or any(phrase.entity.nouns for phrase in short.phrases):
        return False
    size = len(short.parts)
    if short.parts == full.parts[-size:]:
        if size == 1 and (short.parts[0] in lexicon.ORGANIZATION_NOUNS or short.parts[0] == "united"):
            return full.first < short.first
        nation = " ".join(full.parts[:-size])
        return (nation in PLACES or nation in DEMONYMS) and (size > 1 or full.first < short.first)
    if short.parts != full.parts[:size] or short.first < full.first:
        return False
    if full.incorporated:
        return size > 1 or short.parts[0] not in lexicon.ORGANIZATION_WORDS
    rest = full.parts[size:]
    if size == 1 and rest[0] == "of":
        return short.parts[0] in lexicon.ORGANIZATION_NOUNS or short.parts[0] == "house"
    is_plain = short.entity.kind != "place" and (size > 1 or short.parts[0] not in _GENERIC)
    return is_plain and all(word in lexicon.TRADE_WORDS or word in ("party", "board", "department") for word in rest)


def _is_namesake(words: Words, name: Phrase) -> bool:
    """Whether a bare name stands for something called after a person: "a Picasso", "a ship named Byrne"."""
    head, before = name.head, words.at(name.start - 1)
    if name.entity.nouns:
        return False
    if name.entity.kind == "place" and before in ("in", "at", "to", "from", "near", ","):
        return words.lower[head] in PLACES
    if before in ("called", "named", "dubbed", "nicknamed", "titled"):
        return words.dep[name.start - 1] == "acl"
    if before == "as" and words.lower[head] in FIRST_NAMES and words.dep[head] == "pobj":
        return True  # a part in a play
    if words.dep[head] == "appos":
        return words.pos[words.head[head]] == "NOUN" and not lexicon.is_person_noun(words.lemma[words.head[head]])
    return words.dep[head] not in ("compound", "nmod", "poss") and before in ("a", "an", "the", "my", "our", "your")


def _is_recent(name: _Spelling, phrase: Phrase) -> bool:
    at = bisect_left(name.phrases, phrase.start, key=attrgetter("start"))
    return at > 0 and phrase.start - name.phrases[at - 1].start < _CHAPTER


def _prominence(words: Words, name: _Spelling) -> int:
    return len(name.phrases) + (words.dep[name.phrases[0].head] in SUBJECTS)


def _settle(words: Words, short: _Spelling, fuller: list[_Spelling]) -> None:
    """Give each phrase its entity. Among several fuller names, the one used most before the phrase wins."""
    uses: Counter[Entity] = Counter()
    for phrase in short.phrases:
        own = phrase.entity
        gender = own.gender if own.nouns else ""
        fitting = [full for full in fuller if not gender or full.entity.gender in ("", gender)]
        if own.nouns:
            fitting = [full for full in fitting if own.nouns & full.entity.nouns] or fitting
        if len(short.parts) == 1 and _is_namesake(words, phrase):
            fitting = [full for full in fitting if full.entity.kind != "person"]
        earlier = [full for full in fitting if full.first < phrase.start] or fitting
        earlier = [full for full in earlier if _is_recent(full, phrase)] or earlier
        if earlier:
            best = max(earlier, key=lambda full: (uses[full.entity] + _prominence(words, full), -full.first))
            phrase.entity = best.entity
            uses[best.entity] += 1
            if short.parts[-1] == best.parts[-1] and _GENERIC.isdisjoint(best.parts) and len(short.parts) == 1:
                best.entity.kind = "person" if best.parts[0] not in PLACES else best.entity.kind
        else:
            phrase.entity = short.entity
        phrase.entity.nouns |= own.nouns
        phrase.entity.gender = phrase.entity.gender or gender
    if uses:
        short.entity = uses.most_common(1)[0][0]


def _expand_acronyms(words: Words, spellings: list[_Spelling], terms: list[Phrase]) -> None:
    acronyms = [
        spelling
        for spelling in spellings
        if len(spelling.parts) == 1 and not spelling.incorporated and sum(map(str.isupper, spelling.entity.form)) > 1
    ]
    if not acronyms:
        return
    expansions: dict[str, dict[str, Phrase]] = defaultdict(dict)
    ending_at = {phrase.end: phrase for spelling in spellings for phrase in spelling.phrases}
    for phrase in (*ending_at.values(), *terms):
        if phrase.end - phrase.start > 1:
            for acronym in acronyms_of(name_words(words.written(phrase.start, phrase.end))):
                expansions[acronym].setdefault(phrase.entity.form, phrase)
    for spelling in acronyms:
        letters = spelling.parts[0]
        if not (entity := _defined(words, spelling, ending_at)) and letters not in PLACES:
            # Two initials match by chance too often for anything but a full name that comes first.
            found = [
                phrase.entity
                for phrase in expansions[letters].values()
                if phrase.entity.kind != "person"
                and (
                    len(letters) > 2
                    or (phrase.entity.kind != TERM and (phrase.start < spelling.first or len(spelling.phrases) > 2))
                )
            ]
            entity = found[0] if len(found) == 1 else None
        for phrase in spelling.phrases:
            phrase.entity = entity or phrase.entity


def _defined(words: Words, acronym: _Spelling, ending_at: dict[int, Phrase]) -> Entity | None:
    """The entity after which the acronym stands in brackets."""
    letters = acronym.parts[0]
    for phrase in acronym.phrases:
        bracket = phrase.start - 1
        if words.at(bracket) != "(" or words.at(phrase.end) != ")":
            continue
        if name := ending_at.get(bracket):
            spelt = iter("".join(name_words(words.written(name.start, name.end))))
            if name.end - name.start > 1 and all(letter in spelt for letter in letters):
                return name.entity
        for start in range(bracket - 2, max(bracket - 2 * len(letters), 0) - 1, -1):
            expansion = " ".join(words.written(start, bracket).split())
            if (
                words.text[start].isalpha()
                and words.text[bracket - 1].isalpha()
                and letters in acronyms_of(name_words(expansion))
            ):
                return Entity(expansion, TERM if words.text[bracket - 1].islower() else "other")
    return None


def _follow_stated_aliases(words: Words, names: list[Phrase]) -> None:
    """ "Ada Byrne, also known as Ada Quill" and "Ada Quill (born Ada Byrne)"."""
    headed_by = {name.head: name for name in names}
    replaced: dict[Entity, Entity] = {}
    for alias in names:
        before = words.at(alias.start - 1 - (words.at(alias.start - 1) in ('"', "“", "the")))
        if before == "as" and words.dep[alias.head] == "pobj":
            verb = words.head[words.head[alias.head]]
        elif before in ("born", "née", "nicknamed"):
            verb = words.head[alias.head]
        else:
            continue
        if words.lower[verb] not in ("known", "born", "née", "nicknamed"):
            continue
        bearer = words.head[verb] if words.dep[verb] in ("acl", "relcl") else words.child(verb, "nsubjpass")
        if bearer is None and words.dep[verb] == "advcl":
            bearer = words.child(words.head[verb], *SUBJECTS)
        name = headed_by.get(bearer) if bearer is not None else None
        if name and name.entity not in replaced and " ".join(name_words(alias.entity.form)) not in PLACES:
            replaced.setdefault(alias.entity, name.entity)
    for name in names:
        name.entity = replaced.get(name.entity, name.entity)
