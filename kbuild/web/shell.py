"""The frame around every view, and which address leads to which."""

from importlib.resources import files

import htpy as h
import nicegui
from fastapi import FastAPI
from nicegui import events, ui

from kbuild.records.rows import Row
from kbuild.web.atlas import atlas_view
from kbuild.web.corrections import corrections_view
from kbuild.web.finder import EVERYTHING, finder
from kbuild.web.groups import groups_view
from kbuild.web.home import home_view
from kbuild.web.list_views import cypher_view, list_view
from kbuild.web.markup import box, show
from kbuild.web.nodes import node_view, warm_up
from kbuild.web.paths import paths_view
from kbuild.web.search import search_view
from kbuild.web.site import go, href, site
from kbuild.web.states import complain
from kbuild.web.topics import topics_view

_ROUTES = {
    "/": home_view,
    "/node": node_view,
    "/node/{node}": node_view,
    "/list/{query}": list_view,
    "/cypher/{query}": cypher_view,
    "/topics": topics_view,
    "/atlas": atlas_view,
    "/search": search_view,
    "/groups": groups_view,
    "/paths": paths_view,
    "/corrections": corrections_view,
}
_SECTIONS = {
    "Topics": "/topics",
    "Atlas": "/atlas",
    "Search": "/search",
    "Facts": "/list/facts",
    "Trends": "/list/rising",
    "Paths": "/paths",
    "Groups": "/groups",
    "Corrections": "/corrections",
}
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M8 16 24 7M8 16l16 9" stroke="#8d99ae"
stroke-width="3"/><circle cx="8" cy="16" r="7" fill="#2f6fde"/><circle cx="25" cy="7" r="5" fill="#f08c3a"/><circle
cx="25" cy="25" r="5" fill="#3fae6a"/></svg>"""


class _Views(ui.sub_pages):
    def _render_404(self) -> None:
        show(h.p(".card.notice", role="alert")["There is no such view. Check the address."]).classes("view")

    def _render_error(self, _: Exception) -> None:
        """A view handles its own errors, so this is a parameter that is no number."""
        self._render_404()


def application() -> FastAPI:
    app = FastAPI(openapi_url=None)
    ui.add_css(files(__package__).joinpath("style.css").read_text(encoding="utf-8"), shared=True)
    nicegui.app.on_startup(warm_up)
    ui.run_with(
        app,
        root=_page,
        mount_path=f"/{site.token}",
        title="kbuild",
        favicon=_ICON,
        language="en-US",
        dark=None,
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=60,  # a learner can keep the server from answering for a while
        message_history_length=50,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return app


def _page() -> None:
    ui.colors(primary="#2f6fde")
    ui.on_exception(complain)
    dark = ui.dark_mode(site.dark)

    def set_dark(event: events.GenericEventArguments) -> None:
        site.dark = dark.value = event.args

    def chosen(row: Row) -> None:
        search.run_method("blur")
        go("node", row["id"]) if "id" in row else go("search", text=row["name"])

    def arrived(path: str) -> None:
        navigation.set_content(_navigation(path))
        views.refresh()  # also for the same address: the view or the graph may have changed since

    router = ui.context.client.sub_pages_router
    with box("bar", "header"):
        navigation = ui.html(_navigation(router.current_path))
        search = finder("Search, or find a name  ( / )", EVERYTHING, chosen)
        toggle = ui.button(icon="contrast", color=None).props('flat round dense aria-label="Light or dark"')
        toggle.on("click", set_dark, js_handler="() => emit(!Quasar.Dark.isActive)")
    router.on_path_changed(arrived)
    ui.keyboard(ignore=["input", "textarea"]).on(
        "key", js_handler=f"e => e.key === '/' && (e.event.preventDefault(), runMethod({search.id}, 'focus', []))"
    )
    views = _Views(_ROUTES)


def _navigation(path: str) -> str:
    links = (
        h.a(href=href(*start.split("/")[1:]), aria_current="page" if path.startswith(start) else None)[title]
        for title, start in _SECTIONS.items()
    )
    return str(h.nav(".tabs", aria_label="Views")[h.a(".brand", href=href())["kbuild"], links])
