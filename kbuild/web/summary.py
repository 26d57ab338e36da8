"""The summary of a document, thread, topic or concept: its graph beside its sentences."""

import htpy as h
from nicegui import events, run

from kbuild.records.rows import Row, Rows
from kbuild.web.charts import chart
from kbuild.web.lists import quotation
from kbuild.web.markup import GREY, box, card, colour, entries, entry, show
from kbuild.web.networks import cut, spread
from kbuild.web.site import go, site


async def summary_body(node: str, of: str | None = None) -> None:
    summary = await run.io_bound(site.kb.summarize, node, of=of)
    if not summary.lines:
        show(h.p(".card.notice.muted")["There is nothing to summarise: it has no English sentences."])
        return
    with box("columns"):
        with card("Summary graph"):
            if summary.triples:
                _graph(summary.triples)
            else:
                show(h.p(".muted")["Its sentences have no statements to draw."])
        with card("Summary"):
            show(entries(entry(quotation(row)) for row in summary.lines))


def _graph(triples: Rows) -> None:
    nodes: dict[str, Row] = {}
    links: dict[frozenset[str], Row] = {}
    for row in triples:
        ends = []
        for end in ("subject", "object"):
            text, concept = row[end] or "", row[f"{end}_id"]
            ends.append(concept or f"text {text}")
            fill = colour({"id": concept}) if concept else GREY
            node = {"name": ends[-1], "text": text, "tip": text, "concept": concept, "itemStyle": {"color": fill}}
            nodes.setdefault(ends[-1], node | {"symbolSize": 16 if concept else 9})
        place = {"document": row["document_id"], "start": row["start"], "end": row["end"]}
        drawn = {"source": ends[0], "target": ends[1], "text": cut(row["caption"], 22), "tip": row["sentence"]}
        links.setdefault(frozenset(ends), drawn | {"place": place})

    def clicked(event: events.GenericEventArguments) -> None:
        if place := event.args.get("place"):
            go("node", place.pop("document"), **place)
        elif event.args["concept"]:
            go("node", event.args["concept"])

    options = spread([*nodes.values()], [*links.values()], edgeSymbol=["none", "arrow"])
    description = "; ".join(f"{row['subject']} {row['caption']} {row['object']}" for row in triples)
    chart(options, description, "32rem").on("chart:click", clicked, js_handler="e => emit(e.data)")
