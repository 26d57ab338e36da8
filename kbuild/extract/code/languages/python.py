"""Python."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from kbuild.records.code import PACKAGE_TEMPLATE, Language, Place

_QUERY = """
(import_statement name: (dotted_name) @module)
(import_statement name: (aliased_import name: (_) @module alias: (_) @alias))
(import_from_statement module_name: (_) @module name: (dotted_name) @member)
(import_from_statement module_name: (_) @module name: (aliased_import name: (_) @member alias: (_) @alias))
(import_from_statement module_name: (_) @module (wildcard_import) @all)

(class_definition name: (_) @name) @class
(function_definition name: (_) @name return_type: (_)? @gives) @function
(lambda) @block

(class_definition superclasses: (_ [(identifier) (attribute) (subscript)] @base))

(parameters (identifier) @variable)
(lambda_parameters (identifier) @variable)
(default_parameter name: (_) @variable)
(typed_parameter . (identifier) @variable type: (_) @typed)
(typed_default_parameter name: (_) @variable type: (_) @typed)
(list_splat_pattern (identifier) @variable)
(dictionary_splat_pattern (identifier) @variable)
(assignment left: [(identifier) (attribute)] @variable type: (_)? @typed right: (_)? @value)
(named_expression name: (_) @variable value: (_) @value)
(pattern_list (identifier) @variable)
(tuple_pattern (identifier) @variable)
(for_statement left: (identifier) @variable)
(for_in_clause left: (identifier) @variable)
(as_pattern_target (identifier) @variable)

(primary_expression/identifier) @use
(generic_type . (identifier) @use)
(type (string (string_content) @use))
(comment) @comment
(expression_statement . (string (string_content) @docstring))
"""


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file() or (folder / PACKAGE_TEMPLATE).is_file()


def _placer(source: Path) -> Callable[[Path], Place]:
    @cache
    def top_package(folder: Path) -> Path | None:
        """The outermost package around a file of `folder`. Inside the source, folders between need no __init__.py."""
        if folder.name and _is_package(folder):
            is_importable = folder.parent.name.isidentifier() and folder.parent.name != "src"
            return (top_package(folder.parent) if is_importable else None) or folder
        is_inside = source in folder.parents and folder.name.isidentifier()
        return top_package(folder.parent) if is_inside else None

    roots = () if top_package(source) else (str(source), str(source / "src"))

    def place(path: Path) -> Place:
        address = path.parent if path.name.startswith("__init__.") else path.with_suffix("")
        if top := top_package(path.parent):
            name = ".".join(address.relative_to(top.parent).parts)
            # A file that is run as a script sees those beside it.
            beside = () if _is_package(path.parent) else (str(path.parent),)
            return Place(name, (str(address), name), (str(top.parent), *roots, *beside))
        name = ".".join(address.relative_to(source).parts).removeprefix("src.")
        return Place(name, (str(address),), (str(path.parent), *roots))

    return place


def _locate(written: str, path: Path, place: Place) -> Iterator[str]:
    name = written.lstrip(".")
    parts = name.split(".") if name else []
    if levels := len(written) - len(name):
        yield os.sep.join([*str(path).split(os.sep)[:-levels], *parts])  # noqa: PTH118, PTH206 (Path is slow)
    else:
        yield from (os.sep.join([root, *parts]) for root in place.roots)  # noqa: PTH118
        yield name
        # A package without __init__.py shows itself where its own files import from it.
        above, found, _ = (
            (place.roots[0] + os.sep).rpartition(f"{os.sep}{parts[0]}{os.sep}") if parts[1:] else ("",) * 3
        )
        if found:
            yield os.sep.join([above, *parts])  # noqa: PTH118


LANGUAGE = Language(
    name="Python",
    grammars={".py": "tree_sitter_python.language"},
    query=lambda suffix: _QUERY,
    placer=_placer,
    locate=_locate,
    is_public=lambda node, name: not name.startswith("_"),
    selves=("self", "cls"),
    supers=("super",),
    constructor="__init__",
    submodules=True,
)
