"""Java."""

from typing import TYPE_CHECKING

from kbuild.records.code import Language

if TYPE_CHECKING:
    from tree_sitter import Node

_QUERY = """
(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration "static"? @static [(identifier) (scoped_identifier)] @module (asterisk)? @all)

(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @enum
(interface_declaration name: (_) @name) @interface
(annotation_type_declaration name: (_) @name) @interface
(method_declaration type: (_) @gives name: (_) @name) @function
(annotation_type_element_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function
(object_creation_expression type: (_) @gives (class_body) @object)
(enum_constant body: (_) @object)
(lambda_expression) @block

(superclass (_) @base)
(extends_interfaces (type_list (_) @base))
(super_interfaces (type_list (_) @contract))

(type_parameter (type_identifier) @type_parameter)
(field_declaration type: (_) @typed declarator: (_ name: (_) @variable))
(constant_declaration type: (_) @typed declarator: (_ name: (_) @variable))
(local_variable_declaration type: (_) @typed declarator: (_ name: (_) @variable))
(formal_parameter type: (_) @typed name: (_) @variable)
(enhanced_for_statement type: (_) @typed name: (_) @variable)
(resource type: (_) @typed name: (_) @variable)
(instanceof_expression right: (_) @typed name: (_) @variable)
(catch_formal_parameter (catch_type) @typed name: (_) @variable)
(spread_parameter (variable_declarator name: (_) @variable))
(lambda_expression parameters: (identifier) @variable)
(inferred_parameters (identifier) @variable)

(type_identifier) @use_type
(marker_annotation name: (_) @use_type)
(annotation name: (_) @use_type)
(method_invocation . [(identifier) (this) (super)] @use)
(field_access . [(identifier) (this)] @use)
(method_reference . [(identifier) (this) (super)] @use)
(explicit_constructor_invocation constructor: (_) @use)
[(line_comment) (block_comment)] @comment
"""


def _is_public(node: "Node", name: str) -> bool:
    modifiers = node.children[0]
    return any(modifier.type == "public" for modifier in modifiers.children)


LANGUAGE = Language(
    name="Java",
    grammars={".java": "tree_sitter_java.language"},
    query=lambda suffix: _QUERY,
    is_public=_is_public,
    selves=("this",),
    supers=("super",),
    implicit_imports=("java.lang",),
    open_classes=True,
    calls_name_receiver=True,
)
