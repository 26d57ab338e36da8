import http.client
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest

from kbuild import KnowledgeBase
from kbuild.errors import UsageError
from tests.support import command

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "a" * 22 + "==",
}
SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="


def get(url, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def test_the_command_serves_on_loopback_to_its_token_origin_and_host_alone_until_ctrl_c(example_kb):
    process = subprocess.Popen(
        command(example_kb, "explore", "--no-open"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        url = process.stdout.readline().strip()
        address, token = urlsplit(url), url.partition("?token=")[2]
        [server] = psutil.Process(process.pid).children()
        listening = {one.laddr for one in server.net_connections() if one.status == psutil.CONN_LISTEN}
        assert listening == {("127.0.0.1", address.port)}

        assert get(url, f"/?token={token}").headers["Location"] == f"/{token}/"
        assert "default-src 'self'" in get(url, f"/{token}/corrections").headers["Content-Security-Policy"]
        for path, headers, welcome in (
            ("/corrections", {}, 200),
            ("/favicon.ico", {}, 200),
            (f"{SOCKET}polling", {}, 200),
            (f"{SOCKET}websocket", UPGRADE, 101),
        ):
            assert get(url, f"/{token}{path}", **headers, Origin=f"http://{address.netloc}").status == welcome
            for prefix in ("", f"/{token[:-1]}", f"/{token}0", "/%C3%A9"):
                assert get(url, prefix + path, **headers).status == 403
            for foreign in (
                {"Origin": "http://other.example"},
                {"Origin": "null"},
                {"Origin": f"http://127.0.0.1:{address.port + 1}"},
                {"Host": f"other.example:{address.port}"},
                {"Host": "other.example", "Origin": "http://other.example"},
            ):
                assert get(url, f"/{token}{path}", **headers, **foreign).status == 403
        assert get(url, "/?token=").status == get(url, f"/?token={token}", Host="other.example").status == 403
    finally:
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=120)[1]
    assert (process.returncode, server.is_running(), len(errors.splitlines())) == (130, False, 1)


def test_a_taken_port_and_a_missing_knowledge_base_are_explained(example_kb, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UsageError, match="another --port"):
        example_kb.explore(open=False, port=taken.getsockname()[1])
    with pytest.raises(UsageError, match="no knowledge base"):
        KnowledgeBase(tmp_path).explore(open=False)
