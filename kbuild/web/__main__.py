"""`python -m kbuild.web FOLDER PORT` prints the page's address as JSON, and serves until its input ends."""

import json
import logging
import os
import socket
import sys
import threading
from pathlib import Path

from kbuild.runtime.configuration import LOOPBACK


def main(folder: Path, port: int) -> None:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        print(json.dumps({"error": os.strerror(error.errno or 0).lower()}))
        return
    # The page keeps nothing in NiceGUI's storage, and must not touch that of another application.
    os.environ.pop("NICEGUI_REDIS_URL", None)
    os.environ["NICEGUI_STORAGE_PATH"] = str(folder / ".unused")
    logging.getLogger("neo4j").addHandler(logging.NullHandler())

    import uvicorn

    from kbuild.web.guard import Guard
    from kbuild.web.shell import application
    from kbuild.web.site import site

    site.open(folder)
    guard = Guard(application(), site.token, listener.getsockname()[1])
    server = uvicorn.Server(uvicorn.Config(guard, log_level="error", proxy_headers=False, ws_per_message_deflate=False))

    def stop_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        server.should_exit = True

    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    print(json.dumps({"url": guard.url}), flush=True)
    server.run([listener])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
