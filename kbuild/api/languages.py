"""`kbuild learn languages` and `kbuild languages`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild.api.commands import Commands
from kbuild.api.loading import PathLike
from kbuild.errors import NotLearnedError, UsageError
from kbuild.pipeline.learned import read_learned
from kbuild.records.checks import checked_limit
from kbuild.records.languages import COMMAND, RESULT, Lexicon
from kbuild.records.rows import Rows

if TYPE_CHECKING:
    from kbuild.learn.items import Dense


class LearnLanguages(Commands):
    def languages(self, *paths: PathLike, main: str | None = None) -> Rows:
        """Fit a space that several languages share, and give its leading dimensions.

        `paths` are one table with a column for each language, or one file of lines for each. Texts are then compared
        in the words of the `main` language: that of most documents, unless given.
        """
        from kbuild.pipeline.languages import aligned_texts, fit, keep

        folder = self._folder
        if not paths:
            raise UsageError("Give a table of aligned texts, or one file of lines for each language.")
        aligned = aligned_texts([Path(path).expanduser() for path in paths], folder.progress)
        main = main and _known(main, list(aligned))
        folder.create()
        folder.learn("Finding counterparts", partial(keep, fit(aligned, folder.progress), main, folder.path))
        return Languages(folder).show()


class Languages(Commands):
    def show(self, *, limit: int | None = None) -> Rows:
        """The leading dimensions of the shared space, each with its words in every language."""
        lexicon = self._lexicon()
        shown = enumerate(lexicon.dimensions[: checked_limit(limit, 10)], 1)
        rows = ({"dimension": number, "correlation": one.correlation, **one.words} for number, one in shown)
        return Rows(("dimension", "correlation", *lexicon.words), rows)

    def words(self, text: str) -> Rows:
        """What each word of `text` stands for in the main language, in each language that has it."""
        from kbuild.learn.words import count_words

        lexicon, typed = self._lexicon(), text.split()
        rows = (
            {"word": word, "language": language, "counterparts": words[stem].split() or [word]}
            for word, stem in count_words(typed).sort("row", "word").select("word", "stem").rows()
            for language, words in lexicon.words.items()
            if stem in words
        )
        return Rows(("word", "language", "counterparts"), rows)

    def vectors(self, texts: Sequence[str], language: str) -> "Dense":
        """A row of length 1 for each text, or of 0 if none of its words is known. Translations lie close together."""
        from kbuild.pipeline.languages import read_projection

        return read_projection(self._folder.path, _known(language, list(self._lexicon().words))).of_texts(texts)

    def _lexicon(self) -> Lexicon:
        self._folder.settings()
        if not (lexicon := read_learned(self._folder.path).languages):
            raise NotLearnedError(RESULT, COMMAND)
        return lexicon


def _known(language: str, languages: list[str]) -> str:
    if language.lower() not in languages:
        raise UsageError(f"The aligned texts are not in {language!r}. Give one of: {', '.join(languages)}.")
    return language.lower()
