import pytest


def test_dots_count_package_levels(links):
    files = {
        "p/__init__.py": "",
        "p/a.py": "",
        "p/q/__init__.py": "from . import c",
        "p/q/b.py": "from .. import a\nfrom .c import x\nfrom ..... import a",
        "p/q/c.py": "def f():\n    from ..a import y",
    }
    assert links(files).keys() == {"p.q IMPORTS p.q.c", "p.q.b IMPORTS p.a", "p.q.b IMPORTS p.q.c", "p.q.c IMPORTS p.a"}


def test_from_a_package_import_a_module_or_a_name(links):
    files = {
        "p/__init__.py": "VERSION = 1",
        "p/tide.py": "def high(): ...",
        "p/a.py": "from p import tide\ntide.high()",
        "p/b.py": "from p import VERSION",
        "p/c.py": "import p.tide\np.tide.high()",
    }
    assert links(files).keys() == {
        *("p.a IMPORTS p.tide", "p.b IMPORTS p", "p.c IMPORTS p.tide"),
        *("p.a CALLS p.tide.high", "p.c CALLS p.tide.high"),
    }


def test_reexports_lead_to_the_definition_and_stop_on_cycles(links):
    files = {
        "p/__init__.py": "from .inner import *\nfrom .loop import ghost\nfrom .sail import sail",
        "p/inner/__init__.py": "from .hull import Hull as Body",
        "p/inner/hull.py": "class Hull: ...",
        "p/loop.py": "from p import ghost\nfrom p import *",
        "p/sail.py": "def sail(): ...",
        "use.py": "import p\nfrom p import Body, ghost\nclass Boat(Body):\n    def go(self): ghost(); p.sail()",
    }
    assert links(files, "EXTENDS", "CALLS", "USES").keys() == {
        "use.Boat EXTENDS p.inner.hull.Hull",
        "use.Boat.go CALLS p.sail.sail",
    }


def test_a_package_given_as_the_source_does_not_hide_the_standard_library(project, offline):
    folder = project(
        {"p/__init__.py": "", "p/http/__init__.py": "", "p/a.py": "import http", "p/ns/b.py": "import p.a"}
    )
    imports = [(row["source"], row["target"]) for row in offline.extract.code(folder / "p") if row["type"] == "IMPORTS"]
    assert imports == [("p.ns.b", "p.a")]


def test_calls_follow_self_annotations_and_assignments_but_no_spelling(links):
    source = """
        class Winch:
            def wind(self): ...
        class Base:
            def __init__(self): ...
            def stop(self): ...
        def wind(): ...
        class Deck(Base):
            def __init__(self, spare: "Winch | None"):
                super().__init__()
                self.winch = Winch()
                self.spare = spare
            def work(self, anything, wind):
                self.winch.wind()
                self.spare.wind()
                self.stop()
                anything.wind()
                wind()
            def stop(self):
                work()
    """
    assert links({"m.py": source}) == {
        "m.Deck EXTENDS m.Base": 1,
        "m.Deck.__init__ CALLS m.Base.__init__": 1,
        "m.Deck.__init__ USES m.Winch": 2,
        "m.Deck.work CALLS m.Winch.wind": 2,
        "m.Deck.work CALLS m.Deck.stop": 1,
    }


def test_sphinx_roles_refer(links):
    files = {
        "p/__init__.py": "",
        "p/a.py": "class Buoy:\n    def blink(self): ...",
        "p/b.py": 'def f():\n    """Like :meth:`~p.a.Buoy.blink` and :func:`the other <g>`,'
        ' not :class:`x.Y`."""\ndef g(): ...',
    }
    assert links(files).keys() == {"p.b.f REFERS_TO p.a.Buoy.blink", "p.b.f REFERS_TO p.b.g"}


def test_packages_of_one_name_stay_apart(links):
    files = {
        f"{side}/tests/{name}": text
        for side in ("x", "y")
        for name, text in (("__init__.py", ""), ("a.py", ""), ("b.py", "import tests.a"))
    }
    assert links(files).keys() == {f"project/{s}/tests/b.py IMPORTS project/{s}/tests/a.py" for s in ("x", "y")}


@pytest.mark.parametrize("marks", [[], ["__init__.py.in"], ["__init__.py", "__init__.py.in"]])
def test_a_package_below_the_source_needs_no_init_file(links, marks):
    files = {
        "host/python/oven/parts/__init__.py.in": "from .base import Part\nNAME = '@NAME@'",
        "host/python/oven/parts/base.py": "class Part: ...",
        "host/python/oven/Door.PY": "from oven.parts import Part\nclass Door(Part): ...",
    }
    [link] = links(files | {f"host/python/oven/{mark}": "" for mark in marks}, "EXTENDS")
    assert link.endswith("oven.Door.Door EXTENDS oven.parts.base.Part" if marks else "Door EXTENDS parts.base.Part")
