"""Which names of one text are the same entity: full and short names, acronyms and their expansions."""

from bisect import bisect_left
from collections import Counter, defaultdict
from operator import attrgetter

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.acronyms import expand_acronyms
from kbuild.extract.text.mentions.aliases import follow_stated_aliases
from kbuild.extract.text.mentions.gazetteer import FIRST_NAMES
from kbuild.extract.text.mentions.phrases import SUBJECTS, Entity, Phrase, Spelling, Words
from kbuild.extract.text.mentions.short_names import GENERIC, shortens
from kbuild.records.mentions import FIRST_NAME, SURNAME, TERM, word_set
from kbuild.records.spelling import is_incorporated, name_words, without_legal_suffix
from kbuild.records.wordlists import PLACES

_COMMON_NOUNS = lexicon.ORGANIZATION_WORDS | lexicon.COMPASS
_CONGRESSIONAL = frozenset({"Congress", "congressional", "Congressional", "Senate", "Rep", "Rep.", "Republican"})
_KIN = word_set("son daughter child father mother grandfather grandson uncle nephew cousin brother sister")
# More candidates than this make a short name hopeless, and a long text slow.
_MOST_CANDIDATES = 30
_CHAPTER = 2_000  # tokens for which a full name stays in the reader's mind


def unite_variants(words: Words, names: list[Phrase], terms: list[Phrase]) -> None:
    """Give the names of one thing the same entity, which has the fullest of them as its form."""
    spellings = _spellings(words, names)
    containing: dict[str, list[Spelling]] = defaultdict(list)
    for spelling in sorted(spellings, key=_fullness, reverse=True):
        candidates = containing[spelling.parts[0]] + containing[spelling.parts[-1]]
        candidates += containing[spelling.parts[0].removesuffix("s")]
        fuller = [full for full in dict.fromkeys(candidates) if shortens(words, spelling, full)]
        _settle(words, spelling, fuller)
        for word in set(spelling.parts):
            if len(containing[word]) < _MOST_CANDIDATES:
                containing[word].append(spelling)
    expand_acronyms(words, spellings, terms)
    follow_stated_aliases(words, names)
    is_american = not _CONGRESSIONAL.isdisjoint(words.text)
    for name in names:
        if name.entity.form in ("House", "U.S. House") and is_american:
            name.entity.form, name.entity.kind = "House of Representatives", "organization"
        # "The Commission" is a common noun with a capital, unless the text says which.
        if name.entity.form.lower() in _COMMON_NOUNS:
            name.entity = Entity(name.entity.form.lower(), TERM)


def _fullness(spelling: Spelling) -> tuple[int, bool, int]:
    """A person's name is fuller with more letters. Of other names, the repeated one has the right letters."""
    is_repeated = spelling.entity.kind == "person" or len(spelling.phrases) > 2
    return len(spelling.parts), is_repeated, len("".join(spelling.parts))


def _spellings(words: Words, names: list[Phrase]) -> list[Spelling]:
    spellings: dict[tuple[str, ...], Spelling] = {}
    for name in names:
        full = name_words(name.entity.form)
        parts = without_legal_suffix(full)
        if len(parts) == 1 and parts[0] in GENERIC:
            parts = full
        spelling = spellings.setdefault(parts, Spelling(parts))
        spelling.phrases.append(name)
        spelling.incorporated |= is_incorporated(full)
    for spelling in spellings.values():
        entities = [phrase.entity for phrase in spelling.phrases]
        kind, sure = _vote(words, spelling.phrases)
        titled = any(entity.nouns for entity in entities)
        spelling.entity = Entity(
            form=max(
                (entity.form for entity in entities),
                key=lambda form: (not form.endswith(("'s", "’s")), not form.isupper(), len(form)),
            ),
            kind="organization" if spelling.incorporated else "person" if titled else kind,
            gender=next((entity.gender for entity in entities if entity.gender), ""),
            sure=sure,
        )
        if len(spelling.parts) == 1 and spelling.entity.kind == "person":
            spelling.entity.partial = SURNAME if titled else FIRST_NAME if spelling.parts[0] in FIRST_NAMES else ""
    return list(spellings.values())


def _vote(words: Words, names: list[Phrase]) -> tuple[str, bool]:
    """The kind, and whether the text bears it out."""
    votes: Counter[str] = Counter()
    for name in names:
        if name.entity.kind != "other":
            votes[name.entity.kind] += 4 if name.entity.sure else 1
    kind = votes.most_common(1)[0][0] if votes else "other"
    sure = any(name.entity.sure and name.entity.kind == kind for name in names)
    inside = sum(words.at(name.start - 1) == "in" and words.dep[name.head] == "pobj" for name in names)
    if not sure and kind in ("person", "place") and inside >= max(2, len(names) / 5):
        return "place", True
    return kind, sure


def _is_namesake(words: Words, name: Phrase) -> bool:
    """Whether a bare name stands for something called after a person: "a Picasso", "a ship named Byrne"."""
    head, before = name.head, words.at(name.start - 1)
    if name.entity.nouns:
        return False
    is_quoted = before in ('"', "“") and words.at(name.end) in ('"', "”")
    if is_quoted or (before in ("from", "to") and "name" in words.lower[max(name.start - 4, 0) : name.start]):
        return True  # the word itself
    if name.entity.kind == "place" and before in ("in", "at", "to", "from", "near", ","):
        return words.lower[head] in PLACES
    if before in ("called", "named", "dubbed", "nicknamed", "titled"):
        return words.dep[name.start - 1] == "acl"
    if before == "as" and words.lower[head] in FIRST_NAMES and words.dep[head] == "pobj":
        return True  # a part in a play
    if words.dep[head] == "appos":
        return words.pos[words.head[head]] == "NOUN" and not lexicon.is_person_noun(words.lemma[words.head[head]])
    return words.dep[head] not in ("compound", "nmod", "poss") and before in ("a", "an", "the", "my", "our", "your")


def _is_relative(words: Words, name: Phrase) -> bool:
    """Whether the name brings in someone new: "the son of Tom Byrne", "his father, Tom Byrne"."""
    before = name.start - 1 - (words.at(name.start - 1) in ("of", ","))
    return words.at(before) in _KIN


def _is_recent(name: Spelling, phrase: Phrase) -> bool:
    at = bisect_left(name.phrases, phrase.start, key=attrgetter("start"))
    return at > 0 and phrase.start - name.phrases[at - 1].start < _CHAPTER


def _prominence(words: Words, name: Spelling) -> int:
    return len(name.phrases) + (words.dep[name.phrases[0].head] in SUBJECTS)


def _settle(words: Words, short: Spelling, fuller: list[Spelling]) -> None:
    """Give each phrase its entity. Among several fuller names, the one used most before the phrase wins."""
    uses: Counter[Entity] = Counter()
    for phrase in short.phrases:
        own = phrase.entity
        gender = own.gender if own.nouns else ""
        fitting = [full for full in fuller if not gender or full.entity.gender in ("", gender)]
        if own.nouns:
            fitting = [full for full in fitting if own.nouns & full.entity.nouns] or fitting
        if len(short.parts) > 1 and _is_relative(words, phrase):
            fitting = [full for full in fitting if full.first > phrase.start]
        if len(short.parts) == 1 and _is_namesake(words, phrase):
            fitting = [full for full in fitting if full.entity.kind != "person"]
        earlier = [full for full in fitting if full.first < phrase.start] or fitting
        earlier = [full for full in earlier if _is_recent(full, phrase)] or earlier
        if earlier:
            best = max(earlier, key=lambda full: (uses[full.entity] + _prominence(words, full), -full.first))
            phrase.entity = best.entity
            uses[best.entity] += 1
            if own.kind == "place" and best.parts[-len(short.parts) - 1 :] == ("of", *short.parts):
                best.entity.form = own.form  # other texts say "Sweden", not "Kingdom of Sweden"
            if short.parts[-1] == best.parts[-1] and GENERIC.isdisjoint(best.parts) and len(short.parts) == 1:
                is_settled = best.entity.sure or best.parts[0] in PLACES
                best.entity.kind = best.entity.kind if is_settled else "person"
        else:
            phrase.entity = short.entity
        phrase.entity.nouns |= own.nouns
        phrase.entity.gender = phrase.entity.gender or gender
    if uses:
        short.entity = uses.most_common(1)[0][0]
