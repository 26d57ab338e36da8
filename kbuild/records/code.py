"""Source code: what a language is, what one file holds, and where the file stands in its project."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from kbuild.records.rows import Row, Rows

if TYPE_CHECKING:
    from tree_sitter import Node

# Kinds of definition. An object is an anonymous class and a block an anonymous function.
MODULE, NAMESPACE, OBJECT, BLOCK, FUNCTION = "module", "namespace", "object", "block", "function"
CLASS_KINDS = frozenset(("class", "interface", "enum", "struct", "type"))

# A reference is a role and a chain of names, as in "vtimetable.next().depart()".
TYPE, VALUE, BASE, CONTRACT, COMMENT = "t", "v", "b", "i", "c"
TYPE_PARAMETER = "?"  # in place of a variable's reference
EVERYTHING = "*"  # in place of an imported name
DEFAULT_EXPORT = "default"

PACKAGE_TEMPLATE = "__init__.py.in"  # from which CMake or Autoconf makes the file
UNUSED_GENERATED = "It is generated, and no other code uses it. Load the code that it was made from."

# Marks before a phrase: it is a class's name, another declared name, or a comment's words after an article.
CLASS_NAME, DECLARED_NAME, NOUN_PHRASE, PROSE = "C", "D", "N", "P"


class Import(Struct, array_like=True, gc=False):
    module: str  # as written; empty if it only gives a name of this file another name
    name: str = ""  # empty for the module itself
    alias: str = ""  # empty if the language or the module decides
    static: bool = False
    shared: bool = False  # it holds for the whole project


class Definition(Struct, array_like=True, gc=False):
    """A scope, and all that stands directly in it."""

    kind: str
    name: str = ""
    parent: int = -1
    line: int = 1
    last_line: int = 1
    public: bool = True
    receiver: str = ""  # the class of a method that is declared outside it
    gives: str = ""  # a reference to a function's return type, or to the class of an object
    summary: str = ""
    imports: list[Import] = []
    variables: dict[str, str] = {}  # a reference to the type or the one value of each; empty if unknown
    references: dict[str, int] = {}
    phrases: dict[str, int] = {}


class Outline(Struct, array_like=True):
    """One file. It depends on the file's bytes and suffix alone, so it is cached."""

    package: str = ""
    definitions: list[Definition] = []  # the file first, then in the order of the text; none if it was left out
    problem: str = ""
    generated: bool = False


class Place(Struct, frozen=True, omit_defaults=True):
    """What the folders and project files around a file say about it."""

    module: str = ""  # its name; empty where the file declares it
    addresses: tuple[str, ...] = ()  # what `Language.locate` finds it by
    roots: tuple[str, ...] = ()  # where its imports are looked for, or the project that it is part of
    aliases: tuple[tuple[str, str], ...] = ()  # patterns of imports, and the addresses that they stand for


@dataclass(frozen=True, eq=False)
class Language:
    """All that differs between languages. docs/code.md explains the captures of `query`."""

    name: str
    grammars: Mapping[str, str]  # by suffix: the module and function that give the grammar
    query: Callable[[str], str]  # of a suffix
    # Given a source's folder, the function that places its files.
    placer: Callable[[Path], Callable[[Path], Place]] = lambda source: lambda path: Place()
    # The addresses that an import may mean, best first. Without it, imports are qualified names of declared packages.
    locate: Callable[[str, Path, Place], Iterable[str]] | None = None
    is_public: Callable[["Node", str], bool] = lambda node, name: True  # a wildcard import sees the definition
    dialects: Mapping[str, str] = field(default_factory=dict)  # other names of the language, by suffix without its dot
    selves: tuple[str, ...] = ()
    supers: tuple[str, ...] = ()
    constructor: str = ""  # empty if it has the name of its class
    implicit_imports: tuple[str, ...] = ()
    folder_is_module: bool = False
    submodules: bool = False  # a module's folder holds further modules, which are its members
    open_classes: bool = False  # methods see members by their bare names, and a field may share a method's name
    open_namespaces: bool = False  # a namespace sees the members of those around it
    calls_name_receiver: bool = False  # a call of an inherited method depends on the receiver's class alone


class SourceFile(NamedTuple):
    source: str
    path: str
    language: Language
    place: Place
    outline: Outline


class Authorship(Struct, frozen=True):
    path: str
    name: str
    address: str
    commits: int
    first: date
    last: date


class CodePage(Struct, frozen=True, kw_only=True):
    code: Row
    hierarchy: Rows
    members: Rows
    dependencies: Rows
    dependents: Rows
    concepts: Rows
    documents: Rows
    authors: Rows


def code_suffix(path: Path) -> str:
    """The suffix that tells a source file's language."""
    return ".py" if path.name == PACKAGE_TEMPLATE else path.suffix.lower()
