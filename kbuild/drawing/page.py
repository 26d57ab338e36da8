"""The atlas as one HTML file that needs nothing else."""

import base64
import hashlib
import html
from pathlib import Path
from string import Template

import msgspec

from kbuild.drawing import LAND, MAKER, NO_TOPIC, SEA, subtitle_of, title_of
from kbuild.records.retrieval import AtlasResult


def drawn(atlas: AtlasResult) -> bytes:
    data = {
        "points": [
            (round(point["x"], 4), round(point["y"], 4), point["topic"], point["name"], point["date"])
            for point in atlas.points
        ],
        "topics": [{name: topic[name] for name in ("name", "size", "colour")} for topic in atlas.topics],
        "regions": list(atlas.regions),
        "density": atlas.density,
        "colours": {"sea": SEA, "land": LAND, "none": NO_TOPIC},
    }
    page, script = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("page.html", "page.js"))
    return (
        Template(page)
        .substitute(
            maker=MAKER,
            title=html.escape(title_of(atlas)),
            subtitle=html.escape(subtitle_of(atlas)),
            data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),  # no title can close the element
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        .encode()
    )
