"""Where the private server listens."""

import os
import socket
from contextlib import ExitStack
from pathlib import Path

import msgspec

from kbuild.files import write_whole
from kbuild.runtime.configuration import LOOPBACK

_ADDRESS_FILE = "address.json"


class Address(msgspec.Struct, frozen=True):
    bolt_port: int = 0
    http_port: int = 0
    pid: int = 0  # set once that process is ready
    inode: int = 0  # of its folder, to tell that from a copy which has taken its place

    @property
    def uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.bolt_port}"

    @property
    def browser(self) -> str:
        return f"http://{LOOPBACK}:{self.http_port}/browser/"


def read_address(home: Path) -> Address:
    try:
        return msgspec.json.decode((home / _ADDRESS_FILE).read_bytes(), type=Address)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return Address()


def write_address(home: Path, address: Address) -> None:
    write_whole(home / _ADDRESS_FILE, msgspec.json.encode(address))


def free_ports(*preferred: int) -> list[int]:
    """Each port if it is free, and else any that is."""
    ports = []
    with ExitStack() as held:
        for port in preferred:
            probe = held.enter_context(socket.socket())
            if os.name == "posix":  # as the server does, so that its own closed connections do not count
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((LOOPBACK, port))
            except OSError:
                probe.bind((LOOPBACK, 0))
            ports.append(probe.getsockname()[1])
    return ports
