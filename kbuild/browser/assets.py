"""What we add to Neo4j Browser: a style derived from the schema, and the guide."""

import hashlib
import json
from importlib.resources import files

from kbuild.browser.guide import guide
from kbuild.runtime.distribution import BROWSER_SETUP_SCRIPT
from kbuild.store.schema import NODES, OWN_LABEL, RELATIONSHIPS
from kbuild.store.schema.state import KNOWLEDGE_BASE

_INK, _GREY = "#2A2C34", "#A5ABB6"


def browser_additions() -> dict[str, str]:
    style = _style()
    version = hashlib.sha256(json.dumps(style).encode()).hexdigest()[:12]
    script = files(__package__).joinpath(BROWSER_SETUP_SCRIPT).read_text(encoding="utf-8")
    return {
        BROWSER_SETUP_SCRIPT: f"const KBUILD = {json.dumps({'version': version, 'style': style})};\n{script}",
        "guide.html": guide(),
    }


def _style() -> dict[str, dict[str, str]]:
    """Later rules win, so the general ones come first."""

    def coloured(colour: str) -> dict[str, str]:
        return {"color": colour, "border-color": colour, "caption": "{name}"}

    style = {
        "node": {
            "diameter": "65px",
            "color": _GREY,
            "border-color": _GREY,
            "border-width": "2px",
            "text-color-internal": _INK,
            "font-size": "10px",
        },
        "relationship": {
            "color": _GREY,
            "shaft-width": "1px",
            "font-size": "9px",
            "padding": "3px",
            "text-color-external": _INK,
            "text-color-internal": "#FFFFFF",
            "caption": "<type>",
        },
        f"node.{OWN_LABEL}": coloured(_GREY),
    }
    for node in (KNOWLEDGE_BASE, *NODES.values()):
        style[f"node.{node.label}"] = coloured(node.colour)
        style |= {f"node.{subtype.label}": coloured(subtype.colour) for subtype in node.subtypes.values()}
    style |= {f"relationship.{name}": {"caption": declared.caption} for name, declared in RELATIONSHIPS.items()}
    style["relationship.FACT"] |= {"color": "#4C5B73", "shaft-width": "2px"}
    return style
