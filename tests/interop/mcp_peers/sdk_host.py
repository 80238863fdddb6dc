"""Runs a server of the Python SDK on loopback, and notes what it receives."""

import json
import socket
import threading
from dataclasses import dataclass
from typing import Any

import uvicorn
from mcp.server import MCPServer
from starlette.types import Message, Receive, Scope, Send

from harness.processes import eventually

MODERN = "2026-07-28"
LEGACY = "2025-11-25"
ERAS = [MODERN, LEGACY]


@dataclass
class Received:
    path: str
    headers: dict[str, str]
    body: bytes = b""

    @property
    def message(self) -> Any:
        return json.loads(self.body or "{}")


class SdkHost:
    def __init__(self, era: str = MODERN) -> None:
        self.era = era
        self.received: list[Received] = []
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        self.url = f"{self.origin}/mcp"

    def start(self, server: MCPServer) -> "SdkHost":
        self._app = server.streamable_http_app()
        config = uvicorn.Config(
            self._serve, interface="asgi3", log_config=None, timeout_graceful_shutdown=1
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[self._socket]], daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started, "the SDK's server")
        return self

    def calls(self) -> list[Received]:
        at_endpoint = (request for request in self.received if request.path == "/mcp")
        return [request for request in at_endpoint if request.message.get("method") == "tools/call"]

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Received(scope["path"], {k.decode(): v.decode() for k, v in scope["headers"]})
        self.received.append(request)
        if self.era == LEGACY:
            # The SDK picks its era by this header, so without it only the older transport answers.
            modern = (b"mcp-protocol-version", MODERN.encode())
            scope["headers"] = [header for header in scope["headers"] if header != modern]

        async def noting() -> Message:
            message = await receive()
            request.body += message.get("body", b"")
            return message

        await self._app(scope, noting, send)

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()
