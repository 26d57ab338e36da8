"""Made-up texts on known subjects."""

import random

import polars as pl

from kbuild.pipeline.items import matrix_of
from kbuild.records.graph import Graph, node_id

SUBJECTS = {
    "sailing": "mast keel anchor harbour rudder regatta skipper mooring tiller spinnaker",
    "baking": "flour dough oven yeast crust loaf butter pastry kneading icing",
    "astronomy": "planet orbit comet galaxy telescope nebula eclipse meteor crater quasar",
    "chess": "bishop knight rook pawn gambit checkmate castling endgame stalemate blitz",
}
COMMON = "morning friend village window letter garden evening table road season"


def stories(each=12, subjects=("sailing", "baking", "astronomy"), seed=0, own=7):
    rows = []
    for subject in subjects:
        for number in range(each):
            chance = random.Random(f"{seed} {subject} {number}")
            words = chance.choices(SUBJECTS[subject].split(), k=own) + chance.choices(COMMON.split(), k=4)
            text = f"The {', the '.join(words[1:])} and the {words[0]} were there."
            key = f"{subject[0]}{seed}-{number}"
            rows.append({"id": key, "title": f"Note {seed}{ord(subject[0])}{number}", "text": text, "kind": subject})
    return rows


def matrix(rows):
    documents = pl.DataFrame(
        [(node_id("Document", row["text"]), row.get("title", ""), row["text"], row.get("id")) for row in rows],
        schema=dict.fromkeys(("id", "name", "text", "key"), pl.String),
        orient="row",
    ).with_columns(metadata=pl.Series([[f"kind={row.get('kind')}"] for row in rows], dtype=pl.List(pl.String)))
    sources = pl.DataFrame(schema=dict.fromkeys(("id", "name", "path"), pl.String))
    return matrix_of(Graph({"Document": documents.unique("id"), "Source": sources}, {}))


def subjects_of(found):
    return [entries[0].removeprefix("kind=") for entries in found.items["metadata"].to_list()]
