"""Peers that send a byte at a time, often enough that no time-out for silence would end it."""

import socket
import threading
import time
from contextlib import suppress

DRIPS, PAUSE_SECONDS = 1200, 0.1


def drip(peer: socket.socket, start: bytes) -> None:
    """Sends `start`, then spaces for two minutes or until either side closes."""
    with suppress(OSError):
        peer.sendall(start)
        for _ in range(DRIPS):
            time.sleep(PAUSE_SECONDS)
            peer.sendall(b" ")


class DrippingService:
    """Answers one request."""

    def __init__(self, start: bytes) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.received = b""
        self.hung_up_on = threading.Event()
        threading.Thread(target=self._answer, args=[start], daemon=True).start()

    def _answer(self, start: bytes) -> None:
        with self._listener.accept()[0] as peer:
            self.received = peer.recv(65536)
            drip(peer, start)
        self.hung_up_on.set()

    def close(self) -> None:
        self._listener.close()
