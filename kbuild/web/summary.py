"""The summary of a document, thread, topic or concept: its sentences and its graph."""

from typing import Any

import htpy as h
from nicegui import run

from kbuild.drawing.labels import cut
from kbuild.records.rows import Row, Rows
from kbuild.web.charts import INK, MUTED, PAPER, chart
from kbuild.web.lists import to_browser
from kbuild.web.markup import card, evidence, joined, label_of, show
from kbuild.web.networks import network, plane
from kbuild.web.site import go, site


async def summary_body(node: str, of: str | None = None) -> None:
    summary = await run.io_bound(site.kb.summarize, node, of=of)
    if not summary.lines:
        show(h.p(".card.notice.muted")["There is nothing to summarise: it has no English sentences."])
        return
    with card("Summary"):
        lines = (h.span(title=row["document"])[evidence(row, row["text"])] for row in summary.lines)
        show(h.p(".text.summary")[joined(lines, " ")])
    with card("Summary graph"):
        hint = "Read from left to right. Click a predicate for its sentence."
        cypher = summary.query and to_browser("summary", node=node, of=of)
        show(h.p(".line.muted")[hint if summary.triples else "Its sentences have no statements to draw.", cypher])
        if summary.triples:
            _graph(summary.triples)


def _graph(triples: Rows) -> None:
    from kbuild.drawing.summary_graph import laid_out

    boxes, height = laid_out(triples)
    texts = {row[f"{end}_node"]: row[end] or "" for row in triples for end in ("subject", "object")}
    columns = [one.column for one in boxes]
    middle, reach = (min(columns) + max(columns)) / 2, max(1, (max(columns) - min(columns)) / 2)
    nodes: list[Row] = []
    links: list[Row] = []
    targets: dict[str, tuple[str, Row]] = {}  # what a click opens

    def add(name: str, text: str, column: float, row: float, label: Row, **more: Any) -> None:
        place = [(column - middle) / reach, (2 * row + 1) / height - 1]
        style = {"position": "inside", "overflow": "break", "lineHeight": 14, "textBorderWidth": 0} | label
        nodes.append({"name": name, "text": cut(text, 42), "tip": text, "value": place, "label": style} | more)

    for number, one in enumerate(boxes):
        if is_concept := label_of(one.key) == "concept":
            targets[str(number)] = one.key, {}
        frame = {"color": "var(--wash)" if is_concept else "var(--page)"}
        label = {"color": "var(--accent)" if is_concept else INK, "fontSize": 12, "width": 132}
        shape = {"symbol": "rect", "symbolSize": [140, 36], "itemStyle": frame}
        add(str(number), texts[one.key], one.column, one.row, label, **shape)
        for child in one.children:
            triple, between = child.link, f"to {boxes.index(child)}"
            targets[between] = triple["document_id"], {"start": triple["start"], "end": triple["end"]}
            label = {"color": "#e5484d" if triple["negated"] else MUTED, "fontSize": 12, "backgroundColor": PAPER}
            column = 0.42 * one.column + 0.58 * child.column
            add(between, cut(triple["caption"], 24), column, child.row, label, symbolSize=1, tip=triple["sentence"])
            add(bend := f"{between}, bend", "", 0.68 * one.column + 0.32 * child.column, child.row, {}, symbolSize=0.1)
            links += [{"source": bend, "target": str(end), "text": ""} for end in (number, boxes.index(child))]

    description = "; ".join(f"{row['subject']} {row['caption']} {row['object']}" for row in triples)
    drawn = chart(plane(network(nodes, links), margin=74), description, f"{1 + 2.8 * height:.1f}rem")
    drawn.style(f"max-width: {10 + 56 * reach}rem; min-width: {10 + 30 * reach}rem; margin: auto")
    drawn.on_point_click(lambda e: go("node", targets[e.name][0], **targets[e.name][1]) if e.name in targets else None)
