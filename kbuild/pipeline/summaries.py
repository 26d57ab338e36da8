"""From documents to the rows of their summary."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from kbuild.errors import UsageError
from kbuild.learn import summaries
from kbuild.learn.summaries.choice import ChosenLine, ChosenTriple, choose_lines, choose_triples
from kbuild.learn.summaries.model import Scored, scored
from kbuild.learn.summaries.words import STOP_WORDS, Words, content_of, stems_of
from kbuild.progress import Progress
from kbuild.records.mentions import TERM
from kbuild.records.rows import Row, Rows
from kbuild.records.summaries import Material, Named, SummaryModel

SHIPPED_MODEL = Path(summaries.__file__).with_name("weights.json")
OWN_MODEL = "summary-model.json"
_PLACE = ("document", "date", "author", "sentence", "path", "key", "page", "start", "end", "document_id")
_TRIPLE = ("subject", "predicate", "object", "negated", "modality", "speaker", "score", "caption")
_IDS = ("subject_id", "object_id", "id")


@cache
def shipped_model() -> SummaryModel:
    return msgspec.json.decode(SHIPPED_MODEL.read_bytes(), type=SummaryModel)


def model_in(folder: Path) -> SummaryModel:
    """The knowledge base's own, if it has one."""
    path = folder / OWN_MODEL
    if not path.is_file():
        return shipped_model()
    with suppress(msgspec.DecodeError):
        model = msgspec.json.decode(path.read_bytes(), type=SummaryModel)
        if _shape(model) == _shape(shipped_model()):
            return model
    raise UsageError(f"{path} is damaged, or from another release. Delete it, or run `kbuild learn summaries` again.")


def score_all(material: Sequence[Material], model: SummaryModel, progress: Progress) -> list[Scored]:
    documents = []
    with progress.task("Weighing triples", total=len(material) if len(material) > 1 else 0) as advance:
        for document in material:
            documents.append(scored(document, model))
            advance(1)
    return documents


def line_rows(documents: Sequence[Scored], words: int | None, focus: str | None) -> Rows:
    def row(line: ChosenLine) -> Row:
        return {"text": line.text, **_place(documents[line.document].words, line.sentence)}

    return Rows(("text", *_PLACE), map(row, choose_lines(documents, words, focus)))


def triple_rows(documents: Sequence[Scored], count: int | None, focus: str | None) -> Rows:
    def row(triple: ChosenTriple) -> Row:
        words, said = documents[triple.document].words, triple.said
        fields: Row = msgspec.structs.asdict(said) | {"score": round(triple.score, 3), "caption": said.name}
        for end in ("subject", "object"):
            if (concept := words.concepts.get(fields[f"{end}_id"])) and _means(fields[end], concept):
                fields[end], fields[f"{end}_node"] = concept.name, concept.id
            else:
                fields[f"{end}_node"] = f"phrase:{fields[end].lower()}"
        fields |= _place(words, words.sentence_at(said.start))
        return {column: fields[column] for column in columns}

    columns = (*_TRIPLE, *_PLACE, "subject_node", "object_node", *_IDS)
    return Rows(columns, map(row, choose_triples(documents, count, focus)))


def browser_query(triples: Rows) -> str:
    """Ids are hashes, so none of the user's words is in it."""
    ids = ", ".join(f"'{triple['id']}'" for triple in triples)
    return f"MATCH graph = (said:Statement:Kbuild)-[:SUBJECT|OBJECT]->() WHERE said.id IN [{ids}] RETURN graph"


def _means(wording: str, concept: Named) -> bool:
    """ "It", "the firm" and "oil firm Acme" mean Acme. "The sale of Acme" is tied to it too, but is something else."""
    said, name = stems_of(wording), content_of(concept.name)
    if content_of(wording) <= name:
        return True
    is_anaphor = len(said) == 2 and said[0] == "the" and concept.kind != TERM
    return is_anaphor or (
        concept.kind not in (TERM, "other") and said[-1] in name and STOP_WORDS.intersection(said[1:]) <= {"and"}
    )


def _place(words: Words, sentence: int) -> Row:
    material, start, text = words.material, words.sentence_starts[sentence], words.sentences[sentence]
    page = bisect_right(material.pages or [], start) or None
    values = (material.name, material.date, material.author, text, material.path, material.key, page, start)
    return dict(zip(_PLACE, (*values, start + len(text), material.id), strict=True))


def _shape(model: SummaryModel) -> list[list[int]]:
    return [list(map(len, layer)) for part in (model.triples, model.words) for layer in (part.hidden, part.outputs)]
