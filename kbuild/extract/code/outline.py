"""Running a language's query over one file, and sorting what it captures into scopes."""

import math
import re
import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib import import_module

import tree_sitter
from tree_sitter import Node

from kbuild.errors import UnusableFileError
from kbuild.extract.code import chains, comments
from kbuild.records import code
from kbuild.records.code import CLASS_KINDS, Definition, Import, Language, Outline

_Match = dict[str, list[Node]]
# A pattern's role is the first of these that it captures. Where two patterns find one definition, the first kind wins.
_KINDS = ("struct", "interface", "enum", "class", "type", code.NAMESPACE, code.FUNCTION, code.OBJECT, code.BLOCK)
_USES = {
    "base": code.BASE,
    "contract": code.CONTRACT,
    "annotation": code.TYPE,
    "use_type": code.TYPE,
    "use": code.VALUE,
}
_ROLES = (*_KINDS, "package", "module", "names", "member", "variable", "type_parameter", "comment", "docstring", *_USES)
_NEXT_LINE = re.compile(rb"[ \t]*\n?[ \t]*").fullmatch
_LEAD = rb"\s*+(?:@[\w.]+(?:\(.*\))?\s+)*+(?:(?:export|default|declare|type) )*+(?:(?:const|let|var) [^\n=]+= *)?"
_LEADS_TO_DEFINITION = re.compile(_LEAD).fullmatch
_LEADS_PAST_COMMENTS = re.compile(rb"(?:\s*+(?://[^\n]*+|/\*(?!\*)(?s:.*?)\*/))*+" + _LEAD).fullmatch
_NO_VALUE = {code.VALUE + word for word in ("None", "null", "nil", "undefined")}
_NESTING = 100
_LONGEST_NAME = 1_000  # characters; Neo4j indexes no key over 8 kB
_PARSING_SECONDS = 5  # of CPU, and as many for each megabyte: over ten times what code takes
_FED_BYTES = 1024
_LOOSE_TOKENS = 50_000
_INFERRED = code.TYPE + "var"


@cache
def grammar_tools(language: Language, suffix: str) -> tuple[tree_sitter.Parser, tree_sitter.Query, list[str]]:
    """The parser, the query, and the role of each of its patterns."""
    module, _, function = language.grammars[suffix].rpartition(".")
    patterns = language.query(suffix)
    syntax = tree_sitter.Language(getattr(import_module(module), function)())
    query = tree_sitter.Query(syntax, patterns)
    roles = []
    for pattern in range(query.pattern_count):
        text = patterns[query.start_byte_for_pattern(pattern) : query.end_byte_for_pattern(pattern)]
        roles.append(min(set(re.findall(r"@(\w+)", text)) & set(_ROLES), key=_ROLES.index))
    return tree_sitter.Parser(syntax), query, roles


def outline(source: bytes, language: Language, suffix: str, *, words: bool = True) -> Outline:
    """The outline of UTF-8 text whose lines end in "\\n". Without `words` it has no phrases and summaries."""
    parser, query, roles = grammar_tools(language, suffix)
    root = _parsed(parser, source)
    found: dict[str, list[_Match]] = {role: [] for role in _ROLES}
    add = [found[role].append for role in roles]
    for pattern, match in tree_sitter.QueryCursor(query).matches(root):
        add[pattern](match)
    file = _File(source, language, found)
    file.add_imports()
    file.add_variables()
    file.add_uses()
    file.add_comments(words)
    if words:
        file.add_names()
    package = "".join(file.text(match, "package") for match in found["package"][:1])
    _check_name(package)
    return Outline("".join(package.split()), file.definitions, _syntax_problem(root))


def _parsed(parser: tree_sitter.Parser, source: bytes) -> Node:
    """On text that is one error after another, parser and query take hours, so the parser is fed only for a while."""
    deadline = time.thread_time() + _PARSING_SECONDS * (1 + len(source) / 1_000_000)
    root = parser.parse(lambda at, _: source[at : at + _FED_BYTES] if time.thread_time() < deadline else b"").root_node
    is_late, deadline = time.thread_time() >= deadline, math.inf  # The query reads through the same function.
    if is_late or (root.has_error and _loose_tokens(root) > _LOOSE_TOKENS):
        raise UnusableFileError("Its syntax is wrong nearly throughout. Correct it, or give it another suffix.")
    return root


def _loose_tokens(node: Node) -> int:
    """The most that the parser could not place, among the children of one node on the way to the first error."""
    return max(inner.child_count * inner.is_error for inner in _way_to_error(node))


def _way_to_error(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = next((child for child in node.children if child.has_error), None)


def _check_name(name: str) -> None:
    if len(name) > _LONGEST_NAME:
        raise UnusableFileError(f"The name {name[:20]}… is over the limit of {_LONGEST_NAME:,} characters. Shorten it.")


def _syntax_problem(node: Node) -> str:
    if not node.has_error:
        return ""
    *_, node = _way_to_error(node)
    return f"The syntax near line {node.start_point[0] + 1} is wrong or unknown to the parser. The rest was read."


class _File:
    def __init__(self, source: bytes, language: Language, found: dict[str, list[_Match]]) -> None:
        self.source, self.language, self.found = source, language, found
        self.definitions = [Definition(code.MODULE, last_line=source.count(b"\n", 0, -1) + 1)]
        self.starts = [0]  # of each definition
        self.names: set[int] = set()  # where a name is declared, and not used
        # From each bound on, text belongs to the definition at the next index of `owners`.
        self.bounds: list[int] = []
        self.owners = [0]
        self._add_definitions()

    def text(self, match: _Match, capture: str) -> str:
        return self._bytes(match[capture][0]).decode(errors="replace") if capture in match else ""

    def _bytes(self, node: Node) -> bytes:
        return self.source[node.start_byte : node.end_byte]

    def _scope_at(self, offset: int) -> Definition:
        return self.definitions[self.owners[bisect_right(self.bounds, offset)]]

    def _add_definitions(self) -> None:
        spans: dict[tuple[int, int], tuple[str, _Match]] = {}
        for kind in _KINDS:
            for match in self.found[kind]:
                node = match[kind][0]
                spans.setdefault((node.start_byte, -node.end_byte), (kind, match))
        around = [(len(self.source) + 1, 0)]  # the end and number of each open definition

        def close_until(offset: int) -> None:
            while around[-1][0] <= offset:
                self.bounds.append(around.pop()[0])
                self.owners.append(around[-1][1])

        for start, end in sorted(spans):
            kind, match = spans[start, end]
            close_until(start)
            if len(around) > _NESTING:
                raise UnusableFileError(f"Its definitions nest more than {_NESTING} deep. Split it into parts.")
            self.bounds.append(start)
            self.owners.append(len(self.definitions))
            self.starts.append(start)
            self.definitions.append(self._definition(kind, match, around[-1][1]))
            around.append((-end, self.owners[-1]))
        close_until(len(self.source))

    def _definition(self, kind: str, match: _Match, parent: int) -> Definition:
        node = named = match[kind][0]
        if "name" in match:
            named = match["name"][0]
            self.names.add(named.start_byte)
        found = Definition(kind, self.text(match, "name"), parent, named.start_point[0] + 1, node.end_point[0] + 1)
        _check_name(found.name)
        if not found.name and kind != code.OBJECT:
            found.kind = code.BLOCK
        elif not parent:
            found.public = self.language.is_public(node, found.name)
        if "gives" in match:
            found.gives = chains.declared_type(self._bytes(match["gives"][0]))
        if "receiver" in match:
            found.receiver = chains.declared_type(self._bytes(match["receiver"][0]))[1:]
            self.names.add(match["receiver"][0].end_byte - len(found.receiver))
        return found

    def add_imports(self) -> None:
        matches = (*self.found["module"], *self.found["names"], *self.found["member"])
        for start, match in sorted(((_first_offset(match), match) for match in matches), key=lambda pair: pair[0]):
            module = "".join(self.text(match, "module").split()).strip("\"'`").removeprefix("global::")
            name, alias = code.EVERYTHING if "all" in match else self.text(match, "member"), self.text(match, "alias")
            if "default" in match:
                name, alias = name or code.DEFAULT_EXPORT, alias or code.DEFAULT_EXPORT
            pairs = [(name, "_" if "bare" in match else alias)]
            if "names" in match:
                listed = (self._listed_names(entry) for entry in match["names"][0].named_children if not entry.is_extra)
                pairs = [(names[0], names[-1]) for names in listed] or [("", "_")]
            self.names.update(node.start_byte for part in ("alias", "member") for node in match.get(part, ()))
            self._scope_at(start).imports += [
                Import(module.partition("<")[0], name, alias, "static" in match, "shared" in match)
                for name, alias in pairs
                if module or (name and name != alias)
            ]

    def _listed_names(self, entry: Node) -> list[str]:
        """The name and alias in one entry of a list such as `{a as b}`."""
        return [self._bytes(node).decode(errors="replace") for node in entry.named_children or [entry]]

    def add_variables(self) -> None:
        source, names = self.source, self.names
        for match in self.found["type_parameter"]:
            start = match["type_parameter"][0].start_byte
            names.add(start)
            self._scope_at(start).variables[self.text(match, "type_parameter")] = code.TYPE_PARAMETER
        typed: set[tuple[int, str]] = set()
        for match in self.found["variable"]:
            start, end = match["variable"][0].byte_range
            if start in names:
                continue
            names.add(start)
            name = source[start:end].decode(errors="replace")
            number = self.owners[bisect_right(self.bounds, start)]
            variables = self.definitions[number].variables
            if "typed" in match:
                reference = chains.declared_type(self._bytes(match["typed"][0]))
                if reference == _INFERRED:
                    reference = chains.value_after(source, end)
                typed.add((number, name))
            elif (number, name) in typed:
                continue
            else:
                reference = chains.value_between(source, *match["value"][0].byte_range) if "value" in match else ""
                if reference in _NO_VALUE and "." in name:
                    continue
            # A name that means two things in one function is not followed.
            variables[name] = reference if variables.get(name, reference) == reference else ""
            if "field" in match:
                variables[f"{self.language.selves[0]}.{name}"] = reference

    def add_uses(self) -> None:
        source, bounds, owners, definitions = self.source, self.bounds, self.owners, self.definitions
        chain_at, tidy, taken = chains.chain_at, chains.tidy, self.names
        for capture, role in _USES.items():
            reached = 0
            for start in sorted({match[capture][0].start_byte for match in self.found[capture]} - taken):
                # The later parts of a qualified type are types to the parser too.
                if start < reached and source[start - 1] == ord("."):
                    continue
                found = chain_at(source, start)
                if not found or not (chain := found[1]):
                    continue
                reached = found.end()
                if role != code.VALUE:
                    taken.add(start)
                references = definitions[owners[bisect_right(bounds, start)]].references
                reference = role + tidy(chain)
                if capture == "annotation":
                    reference = reference.removesuffix("()").removesuffix("Attribute") + "Attribute"
                references[reference] = references.get(reference, 0) + 1

    def add_comments(self, words: bool) -> None:
        header_end = self.starts[1] if len(self.starts) > 1 else len(self.source)
        texts: dict[int, list[str]] = {}
        for start, end, is_docstring in self._comment_blocks():
            comment = self.source[start:end].decode(errors="replace")
            if start < header_end:
                comment = comments.without_licence(comment)
            number = self.owners[bisect_right(self.bounds, start)]
            following = bisect_left(self.starts, end)
            describes = is_docstring or (not number and start < header_end and not self.language.open_classes)
            leads = _LEADS_PAST_COMMENTS if comment.startswith("/**") else _LEADS_TO_DEFINITION
            if following < len(self.starts) and leads(self.source, end, self.starts[following]):
                number, describes = (number, True) if is_docstring else (following, True)
            texts.setdefault(number, []).append(comment)
            if words and describes and (is_docstring or not self.definitions[number].summary):
                summary = comments.summary_of(comments.as_prose(comment[:1000]))
                self.definitions[number].summary = summary or self.definitions[number].summary
        for number, parts in texts.items():
            definition, comment = self.definitions[number], "\n\n".join(parts)
            references = definition.references
            for name in comments.named_code(comment):
                references[code.COMMENT + name] = references.get(code.COMMENT + name, 0) + 1
            if words:
                definition.phrases = dict(Counter(comments.prose_phrases(comments.as_prose(comment))))

    def _comment_blocks(self) -> list[tuple[int, int, bool]]:
        """Comments on successive lines are one block."""
        blocks: list[tuple[int, int, bool]] = []
        for start, end in sorted(match["comment"][0].byte_range for match in self.found["comment"]):
            if blocks and _NEXT_LINE(self.source, blocks[-1][1], start) and self.source[start + 1 : start + 2] != b"*":
                start = blocks.pop()[0]
            blocks.append((start, end, False))
        docstrings = [(*match["docstring"][0].byte_range, True) for match in self.found["docstring"]]
        return blocks + sorted(docstrings, reverse=True)

    def add_names(self) -> None:
        for definition in self.definitions:
            phrases = Counter(definition.phrases)
            phrases[comments.name_phrase(definition.name, is_class=definition.kind in CLASS_KINDS)] += 1
            phrases.update(
                comments.name_phrase(name.rpartition(".")[2], is_class=False) for name in definition.variables
            )
            definition.phrases = {phrase: count for phrase, count in phrases.items() if len(phrase) > 3}


def _first_offset(match: _Match) -> int:
    return min(nodes[0].start_byte for nodes in match.values())
