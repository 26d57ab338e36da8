"""Taking out of texts what tells their source and shows no slant: outlets' names, bylines and honorifics."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from kbuild.records.mentions import word_set
from kbuild.records.spelling import acronyms_of, name_words
from kbuild.records.wordlists import OFFICES

_CAPITALISED = r"[A-Z][\w'’-]*"
_NAME = rf"{_CAPITALISED}(?:\.? {_CAPITALISED}){{0,3}}"
_MASTHEAD = (
    "News|Times|Post|Herald|Tribune|Courier|Gazette|Journal|Telegraph|Chronicle|Observer|Guardian|Enquirer|Inquirer"
    "|Examiner|Dispatch|Bulletin|Sentinel|Globe|Mail|Mirror|Magazine|Online|Radio|Newswires?|Wire"
)
_OUTLETS = re.compile(
    rf"\b(?:(?:{_CAPITALISED} ){{1,3}}|[A-Z]\w+|[Tt]he )(?:{_MASTHEAD})\b|\b\w+\.(?:com|org|net|co\.\w\w)\b"
    r"|\b(?:Associated Press|Agence France[- ]Presse|Press Association|Getty Images|Al[- ]Jazeera|USA Today"
    r"|(?i:Reuters?)|AP|AFP|UPI|Xinhua|TASS|BBC|CNN|CNBC|MSNBC|NBC|CBS|NPR|Politico)\b"
)
_HONORIFICS = re.compile(
    r"\b(?:Mr|Mrs|Ms|Mx|Messrs|Miss|Dr|Doctor|Prof|Professor|Sir|Dame|Rev|Reverend|Hon|Sens?|Senators?|Reps?"
    r"|Representatives?|Govs?|Governor|Gen|Lt|Col|Sgt|Capt|Adm|Herr|Frau|Mme|Sra?)\b\.?(?= [A-ZÀ-Þ])"
)
COMMON_GIVEAWAYS = (_OUTLETS, _HONORIFICS)
DATELINE = re.compile(r"^[A-Z][A-Z .'’-]{3,30}(?:, [\w. ]{2,25}?){0,2} ?(?:\([^()]{1,30}\))? ?(?:[—–―]|--?(?= )) ?")
_BYLINE = re.compile(
    rf"^\W*(?:(?:[Ww]ritten )?(?:By|BY|by):? {_NAME}(?:(?:,| and) {_NAME})*(?: ?[,|–—-] ?{_NAME}[\w ]{{0,30}})?\.?$"
    r"|(?i:(?:additional )?(?:reporting|editing|writing|photo(?:graph)?s?) by|copyright"
    r"|follow .{1,60} on (?:twitter|x)\b)"
    rf"|©|{_NAME} (?:is an? [\w ]{{0,30}}(?:reporter|correspondent|editor|writer) (?:for|at)"
    r"|can be reached|reported from)\b)"
    r"|\bcontributed (?:to this (?:report|story|article)|reporting|research)\b"
)
_OPENING_BYLINE = re.compile(rf"\A(?:By|BY) {_CAPITALISED} {_CAPITALISED}")
_SENTENCE_BREAK = re.compile(r"\n+|(?<=[a-z]{3}[.!?]) (?=[A-Z(])")
_LONGEST_BYLINE = 300  # characters
_FOOTER_TEXTS = 5
# Where an outlet speaks of itself.
_SELF = re.compile(
    rf"\b(?:told|tells|(?:interview with|statement to|obtained by|reached by|seen by|speaking to)) "
    rf"(?:[Tt]he )?({_NAME})|\b({_NAME}) (?:has learned|has learnt|understands)\b"
)
_FEWEST_SELF_REFERENCES = 3
_AUDIENCES = OFFICES | word_set("congress parliament senate house commons lords committee council court police")
_LONG_NAME = re.compile(rf"\b{_CAPITALISED}(?: {_CAPITALISED}){{1,4}}")
_CAPITALISED_WORD = re.compile(r"\b[A-Z]\w+")
_FULL_NAME = re.compile(r"\b([A-Z][a-z]+)(?=(?: [A-Z]\.)? ([A-Z]\w+))")
_SURNAME = re.compile(r"(?:\b(?!the\b)[a-z]+,?|[.”\"]) ([A-Z]\w+)\b(?! [A-Z])")
_ADDITION = re.compile(r"\b(Jr|Sr|III?)\b|(?:\b[DRI]-|\(|, )([A-Z][a-z]{1,4})\.[,)]|\b[DRI]-([A-Z]\w+)")
_NO_NAMES = word_set("the a an of and www com txt csv tsv json jsonl gz xlsx mbox")


def own_names(texts: Sequence[str], sides: Sequence[int], labels: Sequence[str]) -> list[str]:
    """What the sides call themselves: their labels, what those abbreviate, and whom people "told" on one side only."""
    spelled = {
        " ".join(word for word in name_words(re.sub(r"[\W_]+", " ", label)) if word not in _NO_NAMES)
        for label in labels
    }
    names = {name for name in spelled if re.search(r"[^\W\d]{2}", name)}
    initials = {name for name in names if 3 <= len(name) <= 5}
    phrases = {phrase for text in texts for phrase in _LONG_NAME.findall(text)} if initials else ()
    names |= {phrase.removeprefix("The ") for phrase in phrases if initials & acronyms_of(name_words(phrase))}
    told = Counter(name for text in texts for name in {"".join(found) for found in _SELF.findall(text)})
    for name, count in told.items():
        if count >= _FEWEST_SELF_REFERENCES and _AUDIENCES.isdisjoint(name.lower().split()):
            users = Counter(side for text, side in zip(texts, sides, strict=True) if name in text)
            if max(users.values()) >= 0.85 * users.total() and count >= 0.2 * users.total():
                names.add(name)
    return sorted(names)


def naming_words(texts: Iterable[str]) -> set[str]:
    """Those that mostly show how fully a side writes names: given names, "Jr." and the "Calif." of "D-Calif."."""
    uses: Counter[str] = Counter()
    optional: Counter[str] = Counter()
    for text in texts:
        uses.update(_CAPITALISED_WORD.findall(text))
        alone = set(_SURNAME.findall(text))
        optional.update(given for given, surname in _FULL_NAME.findall(text) if surname in alone)
        optional.update(map("".join, _ADDITION.findall(text)))
    return {word for word, count in optional.items() if 2 * count >= uses[word]}


def without(text: str, patterns: Sequence[re.Pattern[str]]) -> str:
    """Each pattern sees the whole text, so that "Fox" does not leave the "News" of "Fox News"."""
    kept, done = [], 0
    for start, end in sorted(found.span() for pattern in patterns for found in pattern.finditer(text)):
        kept.append(text[done:start])
        done = max(done, end)
    return " ".join([*kept, text[done:]])


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Whole words, in any letter case."""
    spellings = sorted({re.escape(name.strip()) for name in names if name.strip()}, key=lambda name: (-len(name), name))
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w)", re.IGNORECASE)


def without_bylines(texts: Sequence[str]) -> list[str]:
    """Also without datelines, and without the sentences that many of the texts have, such as "Sign up here"."""
    split = [_SENTENCE_BREAK.split(text) for text in texts]
    uses = Counter(sentence for sentences in split for sentence in set(sentences))

    def body(sentences: list[str]) -> str:
        kept = [one for one in sentences if len(one) > _LONGEST_BYLINE or not _BYLINE.search(one)]
        own = [one for one in kept if uses[one] < _FOOTER_TEXTS]
        return DATELINE.sub("", _OPENING_BYLINE.sub("", "\n".join(own or kept)).lstrip())

    return list(map(body, split))
