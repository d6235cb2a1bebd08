"""A datagram socket that learns when nothing listens at the far end."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def datagrams_to(host: str, port: int) -> AsyncIterator[socket.socket]:
    """A send raises ConnectionRefusedError once the peer's computer has turned an earlier one away."""
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_DGRAM)
    family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    with socket.socket(family, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        sender.connect(address)
        yield sender


async def knock(sender: socket.socket, datagram: bytes) -> None:
    """Sends, and raises if the datagram is turned away at once."""
    sender.send(datagram)
    await asyncio.sleep(0.05)
    if error := sender.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise OSError(error, "it cannot be reached")
