"""`kbuild extract`: one extractor alone, with no database."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kbuild.api.commands import Commands
from kbuild.api.loading import PathLike, read_options
from kbuild.errors import UnusableFileError, UsageError
from kbuild.records.rows import Row, Rows
from kbuild.records.texts import ReadOptions
from kbuild.runtime.models import DEFAULT_MODEL, model_folder
from kbuild.settings import SETTINGS_FILE

if TYPE_CHECKING:
    import polars as pl


class Extract(Commands):
    def triples(
        self, path: PathLike, *, lines: bool = False, model: str | None = None, **options: Any
    ) -> Iterator[Row]:
        """The triples of a file, in the sentences' own words. With `lines`, each line is one tokenised sentence.

        `options` are those of `load`. The model is the knowledge base's, if there is one.
        """
        from kbuild.extract.text.parser import parse, parse_tokenised
        from kbuild.extract.text.triples import triple_rows
        from kbuild.pipeline.extractors import parser_in

        progress = self._folder.progress
        texts = self._read(Path(path), lines, options)
        if not model:
            model = self._folder.settings().model if (self._folder.path / SETTINGS_FILE).exists() else DEFAULT_MODEL
        nlp = parser_in(model_folder(model, progress))
        with progress.task("Extracting triples", total=len(texts)) as advance:
            for doc in (parse_tokenised if lines else parse)(nlp, texts):
                yield from triple_rows(doc)
                advance(1)

    def mail(self, *paths: PathLike) -> Rows:
        """One row for each distinct message in these files and folders, in order of time."""
        from kbuild.pipeline.mail_rows import message_rows

        return message_rows(_existing(paths), self._folder.progress)

    def log(self, *paths: PathLike, year: int | None = None) -> "pl.DataFrame":
        """One row for each delivery in these logs; as a Polars frame, since there may be millions.

        `year` is that in which the logs begin, if their times have none.
        """
        from kbuild.pipeline.mail_rows import transaction_table

        if year is not None and not 1970 <= year <= 9000:
            raise UsageError(f"The year cannot be {year}. Give all four digits, as in 2024.")
        return transaction_table(_existing(paths), year, self._folder.progress)

    def code(self, path: PathLike, *, encoding: str | None = None) -> Rows:
        """The links between the modules, classes and functions of a folder, by their qualified names."""
        from kbuild.pipeline.code_rows import link_rows

        [source] = _existing([path])
        return link_rows(source.resolve(), ReadOptions(encoding=encoding), self._folder.progress)

    def _read(self, path: Path, lines: bool, options: dict[str, Any]) -> list[str]:
        from kbuild.extract.language import language_of
        from kbuild.pipeline.extractors import PARSED_LANGUAGE
        from kbuild.read import read_file
        from kbuild.read.lines import read_lines

        if not path.is_file():
            raise UsageError(f"{path} is not a file. Check the path.")
        try:
            if lines:
                return read_lines(path, read_options(options).encoding)
            reading = read_file(path, read_options(options))
        except UnusableFileError as error:
            raise UnusableFileError(f"{path}: {error}") from error
        if reading.mail_kind:
            raise UsageError(f"{path} holds mail, a log or links. Use `kbuild load`, `extract mail` or `extract log`.")
        texts = [record.text for record in reading.texts if language_of(record.text) == PARSED_LANGUAGE]
        if not texts:
            raise UnusableFileError(f"{path}: It has no English text, and only English is parsed.")
        if len(texts) < len(reading.texts):
            self._folder.progress.notice(f"{path}: {len(reading.texts) - len(texts)} texts are not in English.")
        for problem in reading.problems:
            self._folder.progress.notice(f"{path}: {problem}")
        return texts


def _existing(paths: Sequence[PathLike]) -> list[Path]:
    if not paths:
        raise UsageError("Give a file or a folder.")
    for path in (found := [Path(path).expanduser() for path in paths]):
        if not path.exists():
            raise UsageError(f"{path} does not exist. Check the path.")
    return found
