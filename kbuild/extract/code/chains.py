"""Chains of names, such as `timetable.next(day).depart()`, read from the place where the parser saw one start.

Reading on from there is several times quicker than visiting each node of the chain.
"""

import re
from functools import lru_cache

from kbuild.records.code import TYPE, VALUE

_NAME = rb"[\w$#\x80-\xff]++"
_PLAIN = rb"""[^()"']++|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_ARGUMENTS = rb"\((?:%s|\((?:%s|\((?:%s)*+\))*+\))*+\)" % (_PLAIN, _PLAIN, _PLAIN)
_GENERICS = rb"(?:<(?:[\w\s,.?\[\]]|<(?:[\w\s,.?\[\]]|<[\w\s,.?\[\]]*+>)*+>)*+>)"
_DOT = rb"\s*+(?:[?!]?\.|::)\s*+"
_CHAIN = rb"%s(?:%s?(?: ?%s)?%s%s){0,20}+" % (_NAME, _GENERICS, _ARGUMENTS, _DOT, _NAME)

chain_at = re.compile(rb"[*@]?(%s(?:%s? ?\()?|)" % (_CHAIN, _GENERICS)).match
_NOISE = re.compile(rb"(%s|\($)|%s|[\s?!]" % (_ARGUMENTS, _GENERICS))
_NULL = rb"\s*\|\s*(?:None|null|undefined)"
_TYPE = re.compile(
    rb"""[:(\s*"']*(?:Optional\[["']?)?(%s(?:\.%s)*+)(?:<.*>|\[[^\],].*\])?(?:[?"'\])]|%s|, error)*"""
    % (_NAME, _NAME, _NULL),
    re.DOTALL,
)
_VALUE = re.compile(rb"(?:await |&)?(new )?(%s)(?:(%s? ?%s)|(\{.*\}))?" % (_CHAIN, _GENERICS, _ARGUMENTS), re.DOTALL)
_ASSIGNED = re.compile(rb"\s*=\s*((?:await )?(?:new )?%s(?:%s? ?%s)?)\s*[;){]" % (_CHAIN, _GENERICS, _ARGUMENTS))


@lru_cache(maxsize=1 << 16)
def tidy(chain: bytes) -> str:
    """Only names, dots, and "()" after what is called."""
    bare = _NOISE.sub(lambda noise: b"()" if noise[1] else b"", chain).decode(errors="replace")
    owner, is_method, method = bare.replace("global::", "").partition("::")
    if not is_method:
        return owner
    return f"{owner}()" if method == "new" else f"{owner}.{method.removesuffix('()')}()"


@lru_cache(maxsize=1 << 14)
def declared_type(text: bytes) -> str:
    """A reference to the one class that a type means. Arrays and unions mean none."""
    found = _TYPE.fullmatch(text)
    return TYPE + found[1].decode(errors="replace") if found else ""


def value_between(source: bytes, start: int, end: int) -> str:
    """A reference to an expression that is one chain."""
    found = _VALUE.fullmatch(source, start, end)
    if not found:
        return ""
    created, chain, call, literal = found.groups()
    return (TYPE if created or literal else VALUE) + tidy(chain + b"(" * bool(call))


def value_after(source: bytes, end: int) -> str:
    """The same for what is assigned to the name that ends here."""
    found = _ASSIGNED.match(source, end)
    return value_between(source, *found.span(1)) if found else ""
