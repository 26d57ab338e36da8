"""The text path: parse, find mentions, extract statements."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kbuild.records.findings import Findings, Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


# A book is analysed in sections of this size, so that memory does not grow with it.
_SECTION_CHARACTERS = 400_000


def extract_texts(nlp: "Language", texts: Sequence[str]) -> list[Findings]:
    """The findings of each tidy text. A text in another language than the pipeline's is not parsed."""
    from kbuild.extract.language import language_of
    from kbuild.extract.text.parser import cut, parse

    found = [Findings(language=language_of(text)) for text in texts]
    for text, findings in zip(texts, found, strict=True):
        if findings.language == nlp.lang:
            offset = 0
            for section in cut(text, _SECTION_CHARACTERS):
                _append(findings, findings_of(next(parse(nlp, [section]))), text, offset)
                offset += len(section)
    return found


def _append(whole: Findings, section: Findings, text: str, offset: int) -> None:
    """Move a section's offsets and positions to those of the whole text."""
    sentences, mentions, paragraphs = len(whole.sentences), len(whole.mentions), 0
    if whole.sentences:
        paragraphs = whole.sentences[-1].paragraph + (text[offset - 1] == "\n")

    def moved(position: int | None) -> int | None:
        return None if position is None else position + mentions

    for sentence in section.sentences:
        sentence.start, sentence.end = sentence.start + offset, sentence.end + offset
        sentence.paragraph += paragraphs
    for mention in section.mentions:
        mention.start, mention.end = mention.start + offset, mention.end + offset
        mention.sentence += sentences
        mention.antecedent = moved(mention.antecedent)
    for statement in section.statements:
        statement.sentence += sentences
        statement.subject, statement.object = moved(statement.subject), moved(statement.object)
    whole.sentences += section.sentences
    whole.mentions += section.mentions
    whole.statements += section.statements


def findings_of(doc: "Doc") -> Findings:
    """The sentences, mentions and statements of a parsed text."""
    from kbuild.extract.text.mentions import find_mentions
    from kbuild.extract.text.statements import find_statements

    mentions = find_mentions(doc)
    return Findings(
        language=doc.lang_, sentences=sentences_of(doc), mentions=mentions, statements=find_statements(doc, mentions)
    )


def sentences_of(doc: "Doc") -> list[Sentence]:
    """One record for each of `doc.sents`, without the white space at its end."""
    sentences, paragraph = [], 0
    for sentence in doc.sents:
        last = sentence[-1]
        ends_paragraph = last.is_space and "\n" in last.text
        while last.is_space and last.i > sentence.start:
            last = last.nbor(-1)
        sentences.append(Sentence(start=sentence.start_char, end=last.idx + len(last), paragraph=paragraph))
        paragraph += ends_paragraph
    return sentences
