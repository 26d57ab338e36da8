"""Serving Neo4j Browser on loopback for a server of the user's own, which has neither our style nor our guide."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any
from urllib.parse import urlsplit

from kbuild.runtime.configuration import LOOPBACK
from kbuild.runtime.distribution import browser_policy


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        """Without asking for the name of its address, which can be a DNS query."""
        TCPServer.server_bind(self)
        self.server_port = self.socket.getsockname()[1]


def serve_browser(site: Path, uri: str) -> ThreadingHTTPServer:
    """Start serving the static files in the background. The page may talk to the host of `uri` alone."""
    address = urlsplit(uri)
    # Routing can name other ports of the same host.
    policy = browser_policy(f"{address.netloc.removesuffix(f':{address.port}')}:*")

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments, directory=site)

        def end_headers(self) -> None:
            self.send_header("Content-Security-Policy", policy)
            self.send_header("X-Frame-Options", "DENY")  # as Neo4j does: Browser stays signed in
            super().end_headers()

        def log_message(self, *arguments: Any) -> None:
            """Requests are of no interest on the terminal."""

    server = _Server((LOOPBACK, 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server
