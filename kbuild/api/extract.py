"""`kbuild extract`: one extractor alone, with no database."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kbuild.api.code import ExtractCode
from kbuild.api.folder import Folder
from kbuild.api.loading import PathLike, read_options
from kbuild.api.mail import ExtractMail
from kbuild.errors import UnusableFileError, UsageError
from kbuild.records.rows import Row
from kbuild.runtime.models import DEFAULT_MODEL, model_folder
from kbuild.settings import SETTINGS_FILE


class Extract(ExtractCode, ExtractMail):
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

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
