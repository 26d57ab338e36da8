"""`kbuild topics teach`: making a topic by answering questions."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from kbuild.api.items import item_ids
from kbuild.api.topic_names import checked_name, root_of
from kbuild.api.topic_work import TopicWork
from kbuild.errors import UsageError
from kbuild.pipeline.topic_edits import read_pending, write_pending
from kbuild.records.ontology import Lesson
from kbuild.records.rows import Row, Rows

if TYPE_CHECKING:
    from kbuild.learn.active import Belief
    from kbuild.learn.ontology.draft import Draft


class Teaching(TopicWork):
    """Every answer is stored in the folder, so a lesson can stop at any point."""

    def teach(self, description: str | None = None, *, under: str | None = None, of: str | None = None) -> Row:
        """Begin a topic from a few words, and give the first question. Known words, or none, resume their lesson."""
        if description is None:
            return self._ask(self._lesson())
        description = checked_name(description)
        lesson = next((known for known in self._lessons() if known.description.lower() == description.lower()), None)
        if not lesson or under or of:
            parent = self._find(under, of)
            answers = lesson.answers if lesson and lesson.of == parent.of else {}
            lesson = Lesson(parent.of, parent.id, description, answers)
        if not lesson.answers and not self._draft(root_of(lesson.of)).matrix.vectorise([description]).tfidf.nnz:
            raise UsageError(f"No word of {description!r} is in two or more {lesson.of}. Describe it in their words.")
        return self._ask(lesson)

    def answer(self, belongs: bool | None, *, item: str | None = None) -> Row:
        """Say whether the item that was asked, or another, belongs; None skips it. Gives the next question."""
        lesson = self._lesson()
        if belongs not in (True, False, None):
            raise UsageError(f"Cannot take {belongs!r} as an answer. Give True, False, or None to skip.")
        item = lesson.asked if item is None else item_ids(self._draft(root_of(lesson.of)).matrix, [item])[0]
        if not item:
            raise UsageError("No question is open. Run `kbuild topics finish`.")
        return self._ask(replace(lesson, answers=lesson.answers | {item: None if belongs is None else bool(belongs)}))

    def finish(self, name: str | None = None) -> Rows:
        """Make the topic that is being taught. Its name is its description, unless given."""
        from kbuild.learn.ontology import edits

        lesson = self._lesson()
        name = lesson.description if name is None else checked_name(name)
        with self._editing(f"make the taught topic {name!r}", root_of(lesson.of)) as draft:
            topic = edits.create(draft, _parent(lesson, draft), draft.ids(_belief(lesson, draft).members), name)
            answered = {item: said for item, said in lesson.answers.items() if item in draft.matrix.row_of}
            draft.pin([item for item, said in answered.items() if said], topic)
            for item in answered:
                draft.ontology.joined.pop(item, None)  # or the next load could put a no into the topic
        self._keep(None, lesson)
        return self._rows(lesson.of, [topic])

    def cancel(self) -> None:
        """Forget the current lesson."""
        self._keep(None, self._lesson())

    def _ask(self, lesson: Lesson) -> Row:
        draft = self._draft(root_of(lesson.of))
        members, row = _belief(lesson, draft)
        asked = None if row is None else draft.matrix.ids[row]
        self._keep(replace(lesson, asked=asked), lesson)
        text = None
        if asked and row is not None:
            texts = [found["text"] for found in self._folder.runner().run("excerpt", item=asked) if found["text"]]
            text = " ".join(texts[0].split()) if texts else ", ".join(draft.matrix.keywords(draft.matrix.rows([asked])))
        said = list(lesson.answers.values())
        return {
            "description": lesson.description,
            "name": None if row is None else draft.matrix.items["name"][row],
            "text": text,
            "yes": said.count(True),
            "no": said.count(False),
            "size": len(members),
            "keywords": draft.matrix.keywords(members),
            "id": asked,
        }

    def _lessons(self) -> list[Lesson]:
        self._folder.settings()
        return read_pending(self._folder.path).lessons

    def _lesson(self) -> Lesson:
        if not (lessons := self._lessons()):
            raise UsageError('No topic is being taught. Begin one with `kbuild topics teach "a few words"`.')
        return lessons[-1]

    def _keep(self, lesson: Lesson | None, instead_of: Lesson) -> None:
        pending = read_pending(self._folder.path)
        others = [other for other in pending.lessons if other.description.lower() != instead_of.description.lower()]
        write_pending(self._folder.path, replace(pending, lessons=[*others, lesson] if lesson else others))


def _parent(lesson: Lesson, draft: "Draft") -> str:
    """The root, if the topic has been deleted meanwhile: the answers are worth keeping."""
    return lesson.under if lesson.under in draft.topics else draft.root


def _belief(lesson: Lesson, draft: "Draft") -> "Belief":
    from kbuild.learn.active import believe

    matrix = draft.matrix
    answers = {matrix.row_of[item]: said for item, said in lesson.answers.items() if item in matrix.row_of}
    rows = draft.all_rows()[_parent(lesson, draft)]
    return believe(matrix.vectors, rows, matrix.vectorise([lesson.description]), answers)
