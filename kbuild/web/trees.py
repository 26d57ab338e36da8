"""A tree of topics or groups, as links."""

from collections.abc import Callable, Sequence

import htpy as h

from kbuild.records.rows import Row

_OPEN_ROWS = 32


def tree(rows: Sequence[Row], target: Callable[[Row], str], current: Row | None = None) -> h.Node:
    """`rows` come parents first. It shows as many levels as fit, and the branches on the way to `current`."""
    by_key = {row["key"]: row for row in rows}
    way = set()
    step = current
    while step:
        way.add(step["key"])
        step = by_key.get(step["parent"])
    levels = sorted(row["level"] for row in rows)
    deepest = max(0 if current else 1, levels[_OPEN_ROWS] - 1) if len(rows) > _OPEN_ROWS else len(rows)
    parents = {row["parent"] for row in rows}

    def draw(row: Row) -> h.Node:
        sign = "" if row["key"] not in parents else "▾" if is_open(row["key"]) else "▸"
        indent = f"padding-left: {0.4 + 0.9 * min(row['level'], 8)}rem"
        return h.li[
            h.a(".choice.line", href=target(row), style=indent, aria_current="page" if row is current else None)[
                h.span(".branch")[
                    h.span(".sign", aria_hidden="true")[sign], h.span(".clamped", title=row["name"])[row["name"]]
                ],
                h.span(".aside")[f"{row['size']:,}"],
            ]
        ]

    def is_open(key: str | None) -> bool:
        return key not in by_key or key in way or by_key[key]["level"] < deepest

    return h.ul[(draw(row) for row in rows if is_open(row["parent"]))]
