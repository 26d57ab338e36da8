"""The kinds of file, and how to tell them. A kind is a module with `read(data, options)` and a line in REGISTRY."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read import prose
from kbuild.read.content import OLE_SIGNATURE, ZIP_SIGNATURE, decode, open_package, reading_as
from kbuild.read.folders import in_maildir


@dataclass(frozen=True)
class Kind:
    """One format: the module that reads it, its suffixes, and a test of how its text begins."""

    module: str
    suffixes: str
    begins: Callable[[str], object] | None = None


def _pattern(expression: str) -> Callable[[str], object]:
    return re.compile(expression, re.IGNORECASE | re.DOTALL).match


def _heads_table(head: str) -> bool:
    from kbuild.read.delimited import looks_like_table

    return looks_like_table(head)


def _begins_markdown(head: str) -> bool:
    """A makefile opens with "# " as well."""
    is_headed = re.match(r"#+ \w", head) and not re.match(r".*\n#(?!#)", head) and prose.word_share(head) >= 0.5
    return bool(is_headed or re.match(r"(?:---|\+\+\+)\s+\w+ ?[:=]", head))


# Turtle, N-Triples and RDF/XML, after any comments; and JSON-LD, unless it carries an article.
_TURTLE = r"(?:#[^\n]*\s+)*+(?:@?prefix\s+[\w-]*:\s*<|@base\s+<|(?:<\w+:[^>\s]+>|_:\S+)\s+<\w+:[^>\s]+>\s+[<\"_])"
_RDF_XML = r"(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!doctype[^\[>]*(?:\[.*?\]\s*)?>\s*)*+<rdf:RDF\b"
_JSON_LD = r'(?:\[\s*)?\{(?:[^{}]*?,)?\s*+"@(?:context|graph|id"\s*:\s*"(?:\w+:|_:))(?!.*"articleBody")'

REGISTRY = {
    "rdf": Kind("rdf", "ttl turtle nt trig rdf rdfs owl skos jsonld", _pattern(f"{_TURTLE}|{_RDF_XML}|{_JSON_LD}")),
    "html": Kind("html", "html htm xhtml shtml", _pattern(r"(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body)\b")),
    "jsonl": Kind("json_records", "jsonl ndjson", _pattern(r'\{\s*"')),
    "json": Kind("json_records", "json", _pattern(r'\[\s*\{\s*"')),
    "markdown": Kind("markdown", "md markdown mdown mkd mdx qmd rmd", _begins_markdown),
    "doxygen": Kind("doxygen", "dox"),
    "csv": Kind("delimited", "csv", _heads_table),
    "tsv": Kind("delimited", "tsv tab"),
    "text": Kind("plain", "txt text"),
    "rst": Kind("rst", "rst"),
    "pdf": Kind("pdf", "pdf"),
    "docx": Kind("docx", "docx docm dotx"),
    "xlsx": Kind("sheets", "xlsx xlsm"),
    "triples": Kind("triples", ""),
}

_SAVE_AS_DOCUMENT = "Save it as DOCX or PDF."
_NO_TEXT = "Only files that hold text can be loaded."
_AS_TEXT = "To read it as prose, use --as text."
_CODE_SUFFIXES = (
    "c h cc cpp cxx hh hpp hxx ipp inl cu mm s asm rs swift kt kts scala groovy clj dart rb pl pm lua r jl hs ml "
    "erl ex exs f f90 pas vb fs pyx pxd pyi sql proto vue svelte v vh sv svh vhd vhdl tcl sh bash zsh bat cmd ps1 "
    "cmake mk mak am ac m4 gradle dts dtsi patch diff"
)
_BUILD_FILE = re.compile(
    r"(?i)cmake(?:lists|cache)\.txt|(?:gnu)?makefile(?:\.(?!txt|md|html|pdf).*)?|(?:docker|doxy|jenkins|rake|gem)file(?:\.in)?"
    r"|meson(?:\.build|_options\.txt)|kconfig"
)
_UNSUPPORTED = [
    ("an image", "png jpg jpeg gif bmp tif tiff webp heic ico svg psd eps", "If it shows text, run OCR on it."),
    ("sound or video", "mp3 wav flac ogg m4a aac mp4 m4v mov avi mkv webm wmv", "Load a transcript instead."),
    ("an archive", "zip tar tgz bz2 xz zst 7z rar jar whl iso dmg", "Unpack it and load its files."),
    ("an unsupported document format", "doc rtf odt pages epub mobi ppt pptx odp tex", _SAVE_AS_DOCUMENT),
    ("an Outlook data file", "pst ost olm", "Convert it to mbox, as docs/mail.md shows."),
    ("an unsupported table format", "xls xlsb ods numbers parquet sqlite db", "Save it as xlsx or CSV."),
    ("a program or its data", "exe dll so dylib o a class pyc bin pkl npy npz ttf otf woff woff2", _NO_TEXT),
    ("a file of settings or styles", "css scss toml yaml yml ini cfg lock map", _AS_TEXT),
    ("source code in a language that kbuild does not read", _CODE_SUFFIXES, "docs/code.md lists those it does."),
]
_KIND_OF_SUFFIX = {suffix: name for name, kind in REGISTRY.items() for suffix in kind.suffixes.split()}
_REFUSAL_OF_SUFFIX = {
    suffix: f"It is {what}. {cure}" for what, suffixes, cure in _UNSUPPORTED for suffix in suffixes.split()
}
_HEAD_BYTES = 65_536


def suffix_of(path: Path) -> str:
    """Return the suffix that names the format: in lower case, without the dot, and before any `.gz`."""
    return Path(path.name.lower().strip().removesuffix(".gz") or "_").suffix[1:]


def check_name(path: Path) -> None:
    """Refuse a file whose name tells of a format that is not read."""
    if in_maildir(path):
        return  # Its name ends in that of a host.
    if _BUILD_FILE.fullmatch(path.name):
        raise UnusableFileError(f"It tells how software is built. {_AS_TEXT}")
    if refusal := _REFUSAL_OF_SUFFIX.get(suffix_of(path)):
        raise UnusableFileError(refusal)


def kind_of(data: bytes, suffix: str, encoding: str | None) -> str:
    """Tell a file's kind. A signature outranks the suffix, and content decides where the suffix says little."""
    if signed := _kind_by_signature(data):
        return signed
    named = _KIND_OF_SUFFIX.get(suffix)
    if named and named not in ("text", "json"):
        return named
    # Cut after a whole line, so as not to split a character.
    cut = data.find(b"\n", _HEAD_BYTES) + 1 if not (encoding or b"\0" in data[:_HEAD_BYTES]) else 0
    head = decode(data[: cut or None], encoding).lstrip()[:_HEAD_BYTES]
    if named == "json":
        return "rdf" if _pattern(_JSON_LD)(head) else named
    for name, kind in REGISTRY.items():
        if kind.begins and kind.begins(head) and not (name == "markdown" and suffix):
            return name
    if named:
        return "text"
    if prose.is_code(head):
        raise UnusableFileError(f"It holds code, markup or settings of a kind that kbuild does not read. {_AS_TEXT}")
    if prose.word_share(head) < 0.75:
        raise UnusableFileError(f"It is of no known kind and does not look like prose. {_AS_TEXT}")
    return "text"


def _kind_by_signature(data: bytes) -> str | None:
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(ZIP_SIGNATURE):
        with reading_as("ZIP"):
            folders = {name.partition("/")[0] for name in open_package(data).namelist()}
        if not folders & {"word", "xl"}:
            raise UnusableFileError(_REFUSAL_OF_SUFFIX["zip"])
        return "docx" if "word" in folders else "xlsx"
    if data.startswith(OLE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnusableFileError("It is encrypted. Save a copy without the password.")
        raise UnusableFileError("It is in an old Office format. Save it as DOCX or xlsx.")
    if data.startswith(b"{\\rtf"):
        raise UnusableFileError(_REFUSAL_OF_SUFFIX["rtf"])
    return None
