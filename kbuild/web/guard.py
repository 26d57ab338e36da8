"""Who may talk to the page. Every request and websocket passes here first.

The token is the first part of every path. A cookie would also go to every other server on 127.0.0.1.
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from kbuild.runtime.configuration import LOOPBACK

_HEADERS = {
    # NiceGUI needs inline scripts and eval. Nothing can be fetched from, or sent to, anywhere else.
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'; "
    "base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "This page is private. Open the address that `kbuild explore` printed."


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self.app = app
        self._token = token
        self._hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")
        self.url = f"http://{self._hosts[0]}/?token={token}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app if scope["type"] == "lifespan" else self._answerer(HTTPConnection(scope))
        await app(scope, receive, send_with_headers)

    def _answerer(self, request: HTTPConnection) -> ASGIApp:
        host, is_http = request.headers.get("host"), request.scope["type"] == "http"
        if host in self._hosts and request.headers.get("origin") in (None, f"http://{host}"):
            if _same(request.scope["path"].lstrip("/").partition("/")[0], self._token):
                return self.app
            if is_http and _same(request.query_params.get("token", ""), self._token):
                return RedirectResponse(f"/{self._token}/")
        return PlainTextResponse(_REFUSAL, 403) if is_http else WebSocketClose()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
