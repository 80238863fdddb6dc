"""The Python SDK's client, for tests that are not asynchronous."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any

import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, Tool

from mcp_peers.sdk_host import LEGACY


@dataclass
class SdkClient:
    _portal: BlockingPortal
    _client: Client

    def tools(self) -> dict[str, Tool]:
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def call(self, name: str, /, **arguments: Any) -> CallToolResult:
        result: CallToolResult = self._portal.call(self._client.call_tool, name, arguments)
        return result

    def data(self, name: str, /, **arguments: Any) -> Any:
        result = self.call(name, **arguments)
        assert not result.is_error, result
        return result.structured_content


@contextmanager
def sdk_client(url: str, era: str, key: str, user: str | None = None) -> Iterator[SdkClient]:
    headers = {"authorization": f"Bearer {key}"} | ({"x-user-id": user} if user else {})

    @asynccontextmanager
    async def connect() -> AsyncIterator[Client]:
        async with httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http:
            transport = streamable_http_client(url, http_client=http)
            async with Client(transport, mode="legacy" if era == LEGACY else "auto") as client:
                yield client

    # In a thread of its own, since Playwright keeps an event loop running in this one.
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(connect()) as client:
        assert client.protocol_version == era
        yield SdkClient(portal, client)
