"""The atlas as one HTML file that needs nothing else."""

import base64
import hashlib
import html
from pathlib import Path
from string import Template

import msgspec

from kbuild.drawing import ATLAS, LAND, NO_TOPIC, SEA, maker_of, subtitle_of, title_of
from kbuild.files import write_whole
from kbuild.records.retrieval import AtlasResult


def draw_atlas(atlas: AtlasResult, path: Path) -> None:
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
    filled = Template(page).substitute(
        maker=maker_of(ATLAS),
        title=html.escape(title_of(atlas)),
        subtitle=html.escape(subtitle_of(atlas)),
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),  # no title can close the element
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    write_whole(path, filled.encode())
