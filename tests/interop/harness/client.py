"""A gateway's HTTP API as its operator uses it."""

from typing import Any

import httpx

from harness.loopback import http_client
from harness.processes import eventually


def succeeded(reply: httpx.Response) -> Any:
    if not reply.is_success:
        request = reply.request
        raise AssertionError(f"{request.method} {request.url}: {reply.status_code} {reply.text}")
    return reply.json() if reply.content else None


class Client:
    def __init__(self, url: str, key: str, transcript: list[bytes] | None = None) -> None:
        """Every reply's headers and body are added to `transcript`."""
        self.url = url
        self.key = key
        self.transcript = [] if transcript is None else transcript
        self._http = http_client(base_url=url, headers={"authorization": f"Bearer {key}"})

    def with_key(self, key: str) -> "Client":
        return Client(self.url, key, self.transcript)

    def request(self, method: str, path: str, body: Any = None, **query: Any) -> httpx.Response:
        return self._send(method, path, json=body, params=query or None)

    def _send(self, method: str, path: str, **options: Any) -> httpx.Response:
        reply = self._http.request(method, path, **options)
        self.transcript += [repr(reply.headers.raw).encode(), reply.content]
        return reply

    def ok(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        return succeeded(self.request(method, path, body, **query))

    def execute(self, user: str, tool: str, params: Any = None, **options: Any) -> httpx.Response:
        body = {"userId": user, "tool": tool, "params": params or {}, **options}
        return self.request("POST", "/api/v1/tools/execute", body)

    def mcp(self, tool: str, arguments: dict[str, Any], user: str | None = None) -> Any:
        """Calls a tool of `/mcp` that must succeed."""
        result = self.mcp_result(tool, arguments, user)
        if result.get("isError"):
            raise AssertionError(f"{tool}: {result}")
        return result

    def mcp_result(self, tool: str, arguments: dict[str, Any], user: str | None = None) -> Any:
        headers = {"accept": "application/json, text/event-stream"}
        headers |= {"x-user-id": user} if user else {}
        call = {"method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        reply = self._send("POST", "/mcp", json={"jsonrpc": "2.0", "id": 1} | call, headers=headers)
        result = succeeded(reply).get("result")
        if result is None:
            raise AssertionError(f"{tool}: {reply.text}")
        return result

    def upload(self, name: str, content: bytes) -> Any:
        return succeeded(self._send("POST", "/proxy/tools/upload", files={"file": (name, content)}))

    def announce_file(self, size: int, content_type: str, **owner: str) -> Any:
        body = {"name": "file", "contentType": content_type, "size": size, **owner}
        return self.ok("POST", "/api/v1/files", body)

    def put_file(self, content: bytes, content_type: str, **owner: str) -> str:
        """Returns the file's ref."""
        file = self.announce_file(len(content), content_type, **owner)
        with http_client() as keyless:
            keyless.put(file["uploadUrl"], content=content).raise_for_status()
        return str(file["ref"])

    def connect(self, user: str, plugin: str, credentials: dict[str, str], **options: Any) -> Any:
        body = {"userId": user, "plugin": plugin, "credentials": credentials, **options}
        return self.ok("POST", "/api/v1/connections", body)

    def link(self, user: str, plugin: str, **options: Any) -> str:
        body = {"userId": user, "plugin": plugin, **options}
        return str(self.ok("POST", "/api/v1/connections/link", body)["url"])

    def statuses(self, user: str) -> list[str]:
        connections = self.ok("GET", "/api/v1/connections", userId=user)["connections"]
        return [connection["status"] for connection in connections]

    def set_client(self, plugin: str, client: dict[str, str]) -> None:
        self.ok("PUT", f"/api/v1/admin/plugins/{plugin}/oauth-client", client)

    def install(self, manifest: dict[str, Any]) -> None:
        path = f"/api/v1/admin/plugins/{manifest['slug']}"
        self.ok("PUT", path, manifest)
        self.ok("POST", f"{path}/review", {"reviewStatus": "approved"})

    def create_key(self, kind: str = "project", **options: Any) -> Any:
        return self.ok("POST", "/api/v1/admin/keys", {"kind": kind, "name": "test", **options})

    def executions(self, count: int, **filters: str) -> Any:
        """Waits for `count` entries, since DynamoDB's index is only eventually consistent."""

        def enough() -> Any:
            entries = self.ok("GET", "/api/v1/executions", **filters)["executions"]
            return len(entries) >= count and entries

        return eventually(enough, f"{count} executions")

    def close(self) -> None:
        self._http.close()
