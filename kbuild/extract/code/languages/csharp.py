"""C#."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from kbuild.records.code import Language, Place

_QUERY = """
(file_scoped_namespace_declaration name: (_) @package)
(using_directive "global"? @shared "static"? @static !name [(identifier) (qualified_name) (generic_name)] @module @all)
(using_directive "global"? @shared name: (_) @alias [(identifier) (qualified_name) (generic_name)] @module)

(namespace_declaration name: (_) @name) @namespace
(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @struct
(enum_declaration name: (_) @name) @enum
(interface_declaration name: (_) @name) @interface
(delegate_declaration name: (_) @name) @type
(method_declaration returns: (_) @gives name: (_) @name) @function
(local_function_statement type: (_) @gives name: (_) @name) @function
(constructor_declaration name: (_) @name) @function
[(lambda_expression) (anonymous_method_expression) (accessor_declaration) (operator_declaration)
 (conversion_operator_declaration) (indexer_declaration)] @block

(base_list [(identifier) (qualified_name) (generic_name) (primary_constructor_base_type)] @base)

(type_parameter name: (_) @type_parameter)
(variable_declaration type: (_) @typed (variable_declarator name: (_) @variable))
(property_declaration type: (_) @typed name: (_) @variable)
(parameter type: (_)? @typed name: (_) @variable)
(foreach_statement type: (_) @typed left: (identifier) @variable)
(declaration_pattern type: (_) @typed name: (_) @variable)
(declaration_expression type: (_) @typed name: (_) @variable)
(catch_declaration type: (_) @typed name: (_) @variable)
(enum_member_declaration name: (_) @variable)
(implicit_parameter) @variable

[(type/identifier) (type/qualified_name) (type/generic_name)] @use_type
(nullable_type type: (_) @use_type)
(array_type type: (_) @use_type)
(pointer_type type: (_) @use_type)
(attribute name: (_) @annotation)
(invocation_expression function: [(identifier) (generic_name)] @use)
(member_access_expression . [(identifier) (generic_name) "this" "base"] @use)
(conditional_access_expression condition: (identifier) @use)
(constant_pattern (identifier) @use)
(constructor_initializer ["this" "base"] @use)
[(comment) (documentation_comment)] @comment
"""


def _placer(source: Path) -> Callable[[Path], Place]:
    @cache
    def project(folder: Path) -> Path:
        return folder if folder == source or any(folder.glob("*.csproj")) else project(folder.parent)

    return lambda path: Place(roots=(str(project(path.parent)),))


LANGUAGE = Language(
    name="C#",
    grammars={".cs": "tree_sitter_c_sharp.language"},
    query=lambda suffix: _QUERY,
    placer=_placer,
    selves=("this",),
    supers=("base",),
    open_classes=True,
    open_namespaces=True,
)
