"""The public face of one knowledge base."""

import os
import re
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self
from urllib.parse import urlencode, urlsplit

from msgspec.structs import replace

from kbuild.api.associations import Associations
from kbuild.api.atlas import Atlas
from kbuild.api.browsing import Browsing
from kbuild.api.code import Code
from kbuild.api.compare import Comparing
from kbuild.api.curate import Curate
from kbuild.api.db import Db
from kbuild.api.explore import Exploring
from kbuild.api.export import Exporting
from kbuild.api.extract import Extract
from kbuild.api.folder import Folder
from kbuild.api.languages import Languages
from kbuild.api.learn import Learn
from kbuild.api.loading import Loading, PathLike
from kbuild.api.mail import Correspondence
from kbuild.api.navigation import Navigation
from kbuild.api.profile import Profiling
from kbuild.api.search import Search
from kbuild.api.summaries import Summarizing
from kbuild.api.taxonomy import TaxonomyLinks
from kbuild.api.topics import Topics
from kbuild.api.types import Types
from kbuild.errors import UsageError
from kbuild.hosting import PASSWORD_VARIABLE, Hosting
from kbuild.progress import SILENT, Progress
from kbuild.records.reports import BrowserLink, ServerInfo
from kbuild.runtime.server import USER
from kbuild.settings import Connection, Settings


# Each base has the top-level commands of one subject. A group of commands, such as `kbuild db`, is an attribute.
class KnowledgeBase(
    Loading,
    Browsing,
    Navigation,
    Correspondence,
    Exploring,
    Search,
    Atlas,
    Profiling,
    Exporting,
    Summarizing,
    Comparing,
    Types,
):
    """The knowledge base in `folder`: else in $KBUILD_KB, else in ./kb. The first `load` makes it.

    with KnowledgeBase("kb") as kb:
        kb.load("reports")
        print(kb.facts("Acme"))
    """

    def __init__(self, folder: PathLike | None = None, *, progress: Progress = SILENT) -> None:
        self.location = Path(folder or os.environ.get("KBUILD_KB") or "kb").expanduser().resolve()
        super().__init__(Folder(self.location, progress))
        self._pages = ExitStack()
        self.db = Db(self._folder)
        self.associations = Associations(self._folder)
        self.code = Code(self._folder)
        self.curate = Curate(self._folder)
        self.taxonomy = TaxonomyLinks(self._folder)
        self.learn = Learn(self._folder)
        self.topics = Topics(self._folder)
        self.languages = Languages(self._folder)
        self.extract = Extract(self._folder)

    def connect(self, uri: str | None, *, user: str = USER, database: str | None = None) -> ServerInfo:
        """Use your own server from now on, or with None the private one again. The next `load` fills it.

        The password comes from $NEO4J_PASSWORD at every use. What the earlier server holds stays there.
        """
        if uri and "@" in uri:
            raise UsageError(f"Leave the user and password out of the address. Use --user and {PASSWORD_VARIABLE}.")
        if uri and not re.fullmatch(r"(bolt|neo4j)(\+s|\+ssc)?://[^/]+/?", uri, re.IGNORECASE):
            raise UsageError("Cannot use the address. Give it as bolt://HOST:PORT, neo4j://HOST or neo4j+s://HOST.")
        connection = Connection(uri=uri, user=user, database=database) if uri else None

        def checked(settings: Settings) -> Settings:
            changed = replace(settings, connection=connection)
            if connection:
                with closing(Hosting(self.location, changed, SILENT)) as trial:
                    trial.check_version()
                    trial.marker()
            return changed

        self._folder.create()
        with self._folder.changed(checked):
            if connection:
                self.db.stop()
        return self.db.info()

    def browser(self, *, open: bool = True) -> BrowserLink:
        """Neo4j Browser on this knowledge base's server, with our style and guide."""
        hosting = self._folder.hosting()
        hosting.marker()  # refuses a graph that is not ours, or of a newer format
        if own := hosting.connection:
            from kbuild.browser.serving import serve_browser

            server = self._pages.enter_context(serve_browser(hosting.browser_site(), own.uri))
            self._pages.callback(server.shutdown)
            # By this name, because servers let Browser fetch guides from it by default.
            page, uri, user, password = f"http://localhost:{server.server_port}/browser/", own.uri, own.user, None
        else:
            address = hosting.server.start()
            page, uri, user, password = address.browser, address.uri, USER, hosting.server.password()
        target = urlsplit(uri)
        fields = {"dbms": f"{target.scheme}://{user}@{target.netloc}"}
        if own and own.database:
            fields["db"] = own.database
        link = BrowserLink(url=f"{page}?{urlencode(fields, safe=':/@')}", user=user, password=password)
        if open:
            webbrowser.open(link.url)
        return link

    def close(self) -> None:
        """Close the connections. The private server stays up for the next command."""
        self._pages.close()
        self._folder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
