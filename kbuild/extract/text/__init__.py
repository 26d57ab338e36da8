"""The text path: parse, find mentions, extract statements."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kbuild.records.findings import Findings, Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def extract_texts(nlp: "Language", texts: Sequence[str]) -> list[Findings]:
    """The findings of each tidy text. A text in another language than the pipeline's is not parsed."""
    from kbuild.extract.language import language_of
    from kbuild.extract.text.parser import parse

    languages = [language_of(text) for text in texts]
    docs = parse(nlp, (text for text, language in zip(texts, languages, strict=True) if language == nlp.lang))
    return [findings_of(next(docs)) if language == nlp.lang else Findings(language=language) for language in languages]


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
