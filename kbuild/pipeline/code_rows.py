"""`extract code`: the links of one folder, with no database and no cache."""

from pathlib import Path

from kbuild.errors import UnusableFileError, UsageError
from kbuild.extract.code.languages import by_suffix
from kbuild.link.code.network import COLUMNS, resolve
from kbuild.pipeline.code_files import collector_paused, outline_of, places_of, walk_source
from kbuild.pipeline.inventory import printable
from kbuild.progress import Progress
from kbuild.read.code import check_code
from kbuild.records.code import UNUSED_GENERATED, SourceFile, code_suffix
from kbuild.records.rows import Rows
from kbuild.records.texts import ReadOptions

_NOTICES = 10


def link_rows(source: Path, options: ReadOptions, progress: Progress) -> Rows:
    paths, skipped = walk_source(source, [])
    places = places_of(source, paths, options)
    problems = [(printable(path), cause) for path, cause in skipped if path.suffix in by_suffix() or path.is_dir()]
    files = []
    with collector_paused(), progress.task("Reading code", total=len(places)) as advance:
        for path in (path for path in paths if bytes(path) in places):
            name, language = printable(path), by_suffix()[code_suffix(path)]
            try:
                check_code(path)
                outline = outline_of(path, language, options, words=False)
                files.append(SourceFile(printable(source), name, language, places[bytes(path)], outline))
                problems += [(name, outline.problem)] if outline.problem else []
            except UnusableFileError as error:
                problems.append((name, str(error)))
            advance(1)
        network = resolve(files)
        rows = Rows(COLUMNS, network.rows())
    problems += [(file.path, UNUSED_GENERATED) for file in network.unused]
    for name, cause in problems[:_NOTICES]:
        progress.notice(f"{name}: {cause}")
    if len(problems) > _NOTICES:
        progress.notice(f"{len(problems) - _NOTICES:,} more were skipped, wholly or in part. `load` lists them all.")
    if not files:
        raise UsageError(f"{source} holds no source code that can be read. The suffixes are: {' '.join(by_suffix())}.")
    return rows
