"""Go."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from kbuild.records.code import Language, Place

_QUERY = """
(package_clause (package_identifier) @package)
(import_spec name: [(package_identifier) (blank_identifier)]? @alias name: (dot)? @all path: (_) @module)

(type_spec name: (_) @name type: (struct_type)) @struct
(type_spec name: (_) @name type: (interface_type)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(function_declaration name: (_) @name result: (_)? @gives) @function
(method_declaration receiver: (_ (_ type: (_) @receiver)) name: (_) @name result: (_)? @gives) @function
(type_spec type: (interface_type (method_elem name: (_) @name result: (_)? @gives) @function))
[(func_literal) (function_type)] @block

(type_spec type: (struct_type (_ (field_declaration !name type: (_) @base))))
(type_spec type: (interface_type (type_elem . (_) @base .)))

(type_parameter_declaration name: (_) @type_parameter)
(field_declaration name: (_) @variable type: (_) @typed)
(parameter_declaration name: (_) @variable type: (_) @typed)
(variadic_parameter_declaration name: (_) @variable)
(var_spec name: (_) @variable type: (_)? @typed value: (_)? @value)
(const_spec name: (identifier) @variable)
(short_var_declaration left: (_ . (identifier) @variable) right: (_ . (_) @value))
(short_var_declaration left: (_ "," . (identifier) @variable))
(range_clause left: (_ (identifier) @variable))
(receive_statement left: (_ (identifier) @variable))
(type_switch_statement alias: (_ (identifier) @variable))

[(type_identifier) (qualified_type)] @use_type
(call_expression function: (identifier) @use)
(selector_expression operand: (identifier) @use)
(argument_list (identifier) @use)
(keyed_element value: (_ (identifier) @use))
(comment) @comment
"""
_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)


def _placer(source: Path) -> Callable[[Path], Place]:
    @cache
    def import_path(folder: Path) -> str | None:
        manifest = folder / "go.mod"
        if manifest.is_file() and (found := _MODULE.search(manifest.read_text("utf-8-sig", "replace"))):
            return "" if found[1] == "std" else found[1]
        above = import_path(folder.parent) if folder.name else None
        return None if above is None else f"{above}/{folder.name}".lstrip("/")

    def place(path: Path) -> Place:
        name = import_path(path.parent) or "/".join(path.parent.relative_to(source).parts) or source.name
        return Place(name, (name,))

    return place


LANGUAGE = Language(
    name="Go",
    grammars={".go": "tree_sitter_go.language"},
    query=lambda suffix: _QUERY,
    placer=_placer,
    locate=lambda written, path, place: (written,),
    is_public=lambda node, name: name[:1].isupper(),
    folder_is_module=True,
)
