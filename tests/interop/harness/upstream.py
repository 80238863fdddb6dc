"""A mock service that remembers what it received and answers as it is told."""

from harness.loopback import Reply, Request, Server


class Upstream(Server):
    def __init__(self) -> None:
        self.reset()
        super().__init__(self._record)

    def reset(self) -> None:
        self.received: list[Request] = []
        self.reply = Reply(body=b'{"ok":true}')

    def _record(self, request: Request) -> Reply:
        self.received.append(request)
        return self.reply
