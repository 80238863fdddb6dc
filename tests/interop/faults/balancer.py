"""One public address for processes that come and go."""

from collections.abc import Callable

import httpx

from harness.loopback import Reply, Request, Server, http_client


class Balancer(Server):
    """`choose` gives the address for each request."""

    def __init__(self, choose: Callable[[], str]) -> None:
        self._choose = choose
        self._http = http_client()
        super().__init__(self._forward)

    def _forward(self, request: Request) -> Reply:
        # Not built by the client, which would add the cookies of earlier visitors.
        url = self._choose() + request.target
        onward = httpx.Request(request.method, url, headers=request.headers, content=request.body)
        try:
            reply = self._http.send(onward)
        except httpx.TransportError:
            return Reply(502)
        return Reply(reply.status_code, reply.content, dict(reply.headers))

    def close(self) -> None:
        super().close()
        self._http.close()
