"""Which files of a project are its own source code, and their text."""

import os
import re
import unicodedata
from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild.errors import UnusableFileError
from kbuild.read import content, limits

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NAME_IT = "To load it all the same, name it as a source."
IGNORED = f"It is excluded by .gitignore. {_NAME_IT}"
_MINIFIED = "It is minified. Load the code that it was made from."
_INSTALLED = {"node_modules", "bower_components", "site-packages", "dist-packages"}
_COPIED = {"_vendor", "vendored", "_vendored", "third_party", "third-party", "thirdparty", "3rdparty"}
_ASSET_FOLDERS = {"js", "javascripts", "static", "assets", "public", "lib", "libs", "scripts", "cmd"}
_MANIFEST = re.compile(
    r"package\.json|go\.mod|pom\.xml|build\.gradle.*|pyproject\.toml|setup\.py|.*\.(csproj|sln)|CMakeLists\.txt"
    r"|Cargo\.toml|meson\.build|configure\.ac"
)
_LICENCE = re.compile(r"(LICEN[CS]E|COPYING|COPYRIGHT)([-_.][A-Z\d.-]+)?(\.(txt|md|rst))?")
_OUTPUT = {"dist", "build", "out", "target", "obj", "coverage"}
_PROJECT_FILE = re.compile(
    r"(package(-lock)?|[jt]sconfig.*|composer)\.json|go\.(mod|sum)|pom\.xml|requirements.*\.txt|.*\.(csproj|sln)"
    r"|(licen[cs]e|copying|notice)([-_]\w+)?(\.(txt|md|rst))?",
    re.IGNORECASE,
)
_MINIFIED_NAME = re.compile(r".*([.-]min\.[cm]?js|\.bundle\.js)")
_GENERATED_NAME = re.compile(r".*(_pb2(_grpc)?\.py|\.pb\.go|\.(g|g\.i|[Dd]esigner)\.cs)")
_HEADER = re.compile(rb'(?:\s++|(?://|#)[^\n]*+|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z))*+', re.DOTALL)
_GENERATED = re.compile(
    rb"@generated\b|<auto-?generated|generated\b.{0,200}?\bdo not (?:edit|modify)"
    rb"|do not (?:edit|modify)\b.{0,200}?generated"
    rb"|\b(?:this (?:file|code|class) (?:is|was|has been)|^\W*) ?(?:auto-?|automatically |machine[- ])generated",
    re.IGNORECASE | re.DOTALL,
)
_NOT_TEXT = re.compile("[\ud800-\udfff]")
_HEADER_BYTES = 4000
_MINIFIED_LINE = 300  # bytes, on average


class Sieve:
    """Tells why a file or folder inside a source is left out, if it is.

    With `keep_documents`, .gitignore holds for source files alone.
    """

    def __init__(self, source: Path, suffixes: Container[str], *, keep_documents: bool = False) -> None:
        self._source, self._suffixes, self._keep_documents = source, suffixes, keep_documents
        self._is_project = cache(lambda folder: any(_MANIFEST.fullmatch(name) for name in _names(folder)))
        self._rules = cache(self._rules_in)
        self._keeps_all_files = cache(self._is_plain)
        # The user has named the source, so rules that exclude it as a whole do not count.
        self._above: list[tuple[int, GitIgnoreSpec]] = []
        if source.is_dir() and (top := checkout_of(source)) and top != source:
            for folder in reversed((source, *source.parents[: len(source.parts) - len(top.parts)])):
                if self._is_ignored(self._above, folder, is_folder=True):
                    self._above = []
                    break
                self._above += _ignore_file(folder) if folder != source else []

    def __call__(self, path: Path, is_folder: bool) -> str:
        if path is not self._source and not is_folder and _LICENCE.fullmatch(path.name):
            return f"It is a licence. {_NAME_IT}"
        if path is self._source or (not is_folder and self._keeps_all_files(str(path).rpartition(os.sep)[0])):
            return ""
        folder, name = path.parent, path.name
        is_subject = not self._keep_documents or (not is_folder and path.suffix in self._suffixes)
        if is_subject and self._is_ignored(self._rules(folder), path, is_folder):
            return IGNORED
        if is_folder and self._is_vendored(path):
            return f"It holds other people's code. {_NAME_IT}"
        if is_folder and name in _OUTPUT and self._is_project(folder) and not (path / "__init__.py").exists():
            is_go = (folder / "go.mod").exists() and any(path.glob("*.go"))
            return "" if is_go else f"It holds a build's output. {_NAME_IT}"
        is_packaging = is_folder and name == "debian" and "control" in _names(path)
        if is_packaging or (not is_folder and _PROJECT_FILE.fullmatch(name) and self._is_project(folder)):
            return f"It describes a software project. {_NAME_IT}"
        if not is_folder and name.endswith(".js") and folder.name.endswith("_files"):
            return f"It is a script of a saved web page. {_NAME_IT}"
        return ""

    def _is_plain(self, name: str) -> bool:
        folder = Path(name or os.sep)
        return not (self._rules(folder) or self._is_project(folder) or name.endswith("_files"))

    def _is_vendored(self, path: Path) -> bool:
        folder, name = path.parent, path.name.lower()
        if name in _INSTALLED or os.path.exists(path / "pyvenv.cfg"):  # noqa: PTH110 (Path.exists can raise)
            return True
        # A package deep in a project may be about vendors, and so may a folder of contracts.
        is_at_top = name == "vendor" and (
            folder == self._source or folder.name in _ASSET_FOLDERS or self._is_project(folder)
        )
        return (is_at_top or name in _COPIED) and any(inner.suffix in self._suffixes for inner in path.rglob("*"))

    def _rules_in(self, folder: Path) -> "list[tuple[int, GitIgnoreSpec]]":
        return [*(self._above if folder == self._source else self._rules(folder.parent)), *_ignore_file(folder)]

    @staticmethod
    def _is_ignored(rules: "list[tuple[int, GitIgnoreSpec]]", path: Path, is_folder: bool) -> bool:
        for depth, patterns in reversed(rules):
            verdict = patterns.check_file("/".join(path.parts[depth:]) + "/" * is_folder).include
            if verdict is not None:
                return verdict
        return False


def _names(folder: Path) -> list[str]:
    return os.listdir(folder) if os.access(folder, os.R_OK) else []  # noqa: PTH208


def _ignore_file(folder: Path) -> "list[tuple[int, GitIgnoreSpec]]":
    path = folder / ".gitignore"
    if not os.path.isfile(path) or not os.access(path, os.R_OK):  # noqa: PTH113
        return []
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            return bool(GitIgnoreSpec.from_lines([line]))
        except (ValueError, re.error):
            return False  # as git has it

    lines = path.read_text("utf-8-sig", "replace").splitlines()
    return [(len(folder.parts), GitIgnoreSpec.from_lines(filter(is_valid, lines)))]


def checkout_of(path: Path) -> Path | None:
    """The top folder of the git checkout that holds `path`."""
    return next((folder for folder in (path, *path.parents) if os.path.exists(folder / ".git")), None)  # noqa: PTH110


def has_text_name(path: Path) -> bool:
    return not _NOT_TEXT.search(str(path))


def check_code(path: Path) -> None:
    """Refuse a source file by its name or size."""
    if not has_text_name(path):
        raise UnusableFileError("Its path is not valid text, so it cannot name a module. Rename it.")
    if _MINIFIED_NAME.fullmatch(path.name):
        raise UnusableFileError(_MINIFIED)
    limits.check_size(content.size_of(path), limits.CODE_BYTES, "The source file")


def read_code(path: Path, encoding: str | None) -> bytes:
    """A source file as UTF-8 with plain line ends. It may be empty."""
    source = content.load(path)
    if encoding or not source.isascii() or b"\0" in source:
        source = unicodedata.normalize("NFC", content.decode(source, encoding)).encode(errors="replace")
    if b"\r" in source:
        source = source.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    is_script = path.suffix.endswith("js") and len(source) > _HEADER_BYTES / 2
    if is_script and len(source) > _MINIFIED_LINE * (source.count(b"\n") + 1):
        raise UnusableFileError(_MINIFIED)
    return source


def is_generated(path: Path, source: bytes) -> bool:
    """Whether its name, or the comments before its code, say so."""
    header = _HEADER.match(source, 0, _HEADER_BYTES)
    is_marked = header and b"generated" in header[0].lower() and _GENERATED.search(header[0])
    return bool(is_marked or _GENERATED_NAME.fullmatch(path.name))
