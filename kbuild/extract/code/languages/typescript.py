"""TypeScript and JavaScript, which import each other."""

import json
import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from kbuild.records.code import Language, Place

_SHARED = """
(import_statement . source: (_) @module @bare)
(import_statement (import_clause (identifier) @alias @default) source: (_) @module)
(import_statement (import_clause (namespace_import (identifier) @alias)) source: (_) @module)
(import_statement (import_clause (named_imports) @names) source: (_) @module)
(export_statement (export_clause) @names source: (_)? @module)
(export_statement (namespace_export (_) @alias) source: (_) @module)
(export_statement "*" @all source: (_) @module)
(export_statement "default" @alias [declaration: (_ name: (_) @member) value: (identifier) @member])
(call_expression function: (import) arguments: (_ . (string) @module @bare))
(call_expression function: (identifier) @_f arguments: (_ . (string) @module @bare) (#eq? @_f "require"))
(variable_declarator name: [(identifier) @alias (object_pattern) @names]
  value: (call_expression function: (identifier) @_f arguments: (_ . (string) @module)) (#eq? @_f "require"))
(assignment_expression left: (member_expression) @default right: [(identifier) @member (_ name: (_) @member)]
  (#eq? @default "module.exports"))

(class_declaration name: (_) @name) @class
(variable_declarator name: (identifier) @name value: (class) @class)
(class name: (_) @name) @class
(export_statement "default" @name value: (class) @class)
(export_statement "default" @name value: [(arrow_function) (function_expression)] @function)
(function_declaration name: (_) @name RETURNS) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: [(property_identifier) (private_property_identifier)] @name RETURNS) @function
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)] @function)
(assignment_expression left: (member_expression object: (_) @_o property: (_) @name)
  right: [(arrow_function) (function_expression)] @function (#any-of? @_o "exports" "module.exports"))
(assignment_expression
  left: (member_expression object: (member_expression object: (identifier) @receiver property: (_) @_p)
    property: (_) @name) right: (function_expression) @function (#eq? @_p "prototype"))
(variable_declarator name: (identifier) @name value: (object (method_definition)) @class)
(object (method_definition)) @object
(class) @object
[(arrow_function) (function_expression) (generator_function)] @block

(arrow_function parameter: (_) @variable)
(array_pattern (identifier) @variable)
(pair_pattern value: (identifier) @variable)
(rest_pattern (identifier) @variable)
(assignment_pattern left: (identifier) @variable)
(shorthand_property_identifier_pattern) @variable
(for_in_statement left: (identifier) @variable)
(catch_clause parameter: (identifier) @variable)
(assignment_expression left: (member_expression object: (this)) @variable right: (_) @value)

[(primary_expression/identifier) (this) (super) (shorthand_property_identifier)] @use
(comment) @comment
"""
_JAVASCRIPT = """
(field_definition property: (_) @name value: (arrow_function) @function)
(class_heritage (_) @base)
(formal_parameters (identifier) @variable)
(variable_declarator name: (identifier) @variable value: (_)? @value)
(field_definition property: (_) @variable value: (_)? @value)
"""
_TYPESCRIPT = """
(import_require_clause (identifier) @alias source: (_) @module)
(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(type_alias_declaration name: (_) @name) @type
(internal_module name: (_) @name) @namespace
(function_signature name: (_) @name RETURNS) @function
(abstract_method_signature name: (_) @name RETURNS) @function
(interface_body (method_signature name: (property_identifier) @name RETURNS) @function)
(public_field_definition name: (_) @name value: (arrow_function) @function)
[(function_type) (method_signature) (call_signature) (construct_signature)] @block
(extends_clause value: (_) @base)
(extends_type_clause type: (_) @base)
(implements_clause (_) @contract)
(type_parameter name: (_) @type_parameter)
(required_parameter [(accessibility_modifier) "readonly"]? @field pattern: (identifier) @variable type: (_)? @typed)
(optional_parameter pattern: (identifier) @variable type: (_)? @typed)
(variable_declarator name: (identifier) @variable type: (_)? @typed value: (_)? @value)
(public_field_definition name: (_) @variable type: (_)? @typed value: (_)? @value)
(interface_body (property_signature name: (_) @variable type: (_) @typed))
[(type_identifier) (nested_type_identifier)] @use_type
(type_query (_) @use)
"""
_JSX = """
(jsx_opening_element name: (_) @use (#match? @use "^[A-Z]|[.]"))
(jsx_self_closing_element name: (_) @use (#match? @use "^[A-Z]|[.]"))
"""
_GRAMMARS = {
    **dict.fromkeys((".ts", ".mts", ".cts"), "tree_sitter_typescript.language_typescript"),
    ".tsx": "tree_sitter_typescript.language_tsx",
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx"), "tree_sitter_javascript.language"),
}
_SUFFIX = re.compile(r"(\.d)?\.[mc]?[jt]sx?$")
_NOT_JSON = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=(?:\s|//[^\n]*+|/\*.*?\*/)*+[}\]])', re.DOTALL)
_Aliases = tuple[tuple[str, str], ...]


def _query(suffix: str) -> str:
    if "j" in suffix:
        return (_SHARED + _JAVASCRIPT + _JSX).replace("RETURNS", "")
    return (_SHARED + _TYPESCRIPT + _JSX * (suffix == ".tsx")).replace("RETURNS", "return_type: (_)? @gives")


def _settings(path: Path) -> dict[str, Any]:
    """A project file, which may have comments and trailing commas. One that cannot be read says nothing."""
    try:
        found = json.loads(_NOT_JSON.sub(r"\1", path.read_text("utf-8-sig"))) if path.is_file() else {}
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def _aliases(path: Path, seen: tuple[Path, ...] = ()) -> _Aliases:
    """The `paths` and `baseUrl` of a tsconfig.json, then those of the files that it extends or refers to."""
    settings = _settings(path) if path not in seen else {}
    try:
        options = settings.get("compilerOptions", {})
        base = path.parent / options.get("baseUrl", "")
        paths = sorted(options.get("paths", {}).items(), key=lambda entry: ("*" in entry[0], -len(entry[0])))
        paths += [("*", ["*"])] * ("baseUrl" in options)
        own = [(pattern, os.path.normpath(base / target)) for pattern, targets in paths for target in targets]
        extended = settings.get("extends", [])
        others = [extended] if isinstance(extended, str) else extended
        others += [entry["path"] for entry in settings.get("references", []) if entry["path"].endswith(".json")]
        files = [Path(os.path.normpath(path.parent / f"{other.removesuffix('.json')}.json")) for other in others]
    except (AttributeError, TypeError, KeyError):
        return ()
    return (*own, *(alias for file in files for alias in _aliases(file, (*seen, path))))


def _placer(source: Path) -> Callable[[Path], Place]:
    @cache
    def aliases(folder: Path) -> _Aliases:
        for name in ("tsconfig.json", "jsconfig.json"):
            if (folder / name).is_file():
                return _aliases(folder / name)
        return aliases(folder.parent) if folder.name else ()

    @cache
    def package(folder: Path) -> tuple[str, ...]:
        """The name by which other packages of a workspace import the folder's index."""
        name = _settings((folder.parent if folder.name == "src" else folder) / "package.json").get("name")
        return (name,) if isinstance(name, str) else ()

    def place(path: Path) -> Place:
        stem = path.with_name(_SUFFIX.sub("", path.name))
        folder = (f"{path.parent}{os.sep}", *package(path.parent)) if stem.name == "index" else ()
        return Place(stem.relative_to(source).as_posix(), (str(path), str(stem), *folder), (), aliases(path.parent))

    return place


def _locate(written: str, path: Path, place: Place) -> Iterator[str]:
    targets = [os.path.normpath(path.parent / written)] if written.startswith(".") else []
    for pattern, target in () if targets else place.aliases:
        before, star, after = pattern.partition("*")
        if written == pattern or (star and written.startswith(before) and written.endswith(after)):
            targets.append(os.path.normpath(target.replace("*", written[len(before) : len(written) - len(after)])))
    for target in targets:
        if not written.endswith((".", "/")):
            yield from (target, _SUFFIX.sub("", target))  # TypeScript imports a.ts as a.js
        yield target + os.sep
    yield written


def _is_exported(node: Any, name: str) -> bool:
    for _ in range(3):
        node = node.parent or node
        if node.type == "export_statement":
            return True
    return False


LANGUAGE = Language(
    name="TypeScript",
    grammars=_GRAMMARS,
    query=_query,
    placer=_placer,
    locate=_locate,
    is_public=_is_exported,
    dialects=dict.fromkeys(("js", "mjs", "cjs", "jsx"), "JavaScript"),
    selves=("this",),
    supers=("super",),
    constructor="constructor",
)
