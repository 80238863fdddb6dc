"""One newly connected user, whose calls can be told from everyone else's."""

from typing import Any

from faults.services import Services
from harness.client import Client


class User:
    def __init__(self, admin: Client, services: Services, plugin: str = "mock") -> None:
        account = services.new_account(plugin)
        self.id: str = account["userId"]
        self.connection: Any = admin.ok("POST", "/api/v1/connections", account)
        self._admin, self._services, self._prefix = admin, services, plugin.upper()

    def read(self, client: Client | None = None) -> Any:
        return (client or self._admin).execute(self.id, f"{self._prefix}_READ").json()

    def write(self, client: Client | None = None) -> Any:
        """Always under the same idempotency key."""
        tool, params = f"{self._prefix}_WRITE", {"text": self.id}
        return (client or self._admin).execute(self.id, tool, params, idempotencyKey="key").json()

    def sent(self) -> int:
        """How many of the user's calls the service carried out."""
        return self._services.calls_by(self.id)

    def rotations(self) -> int:
        return len(self._services.rotations[self.id])

    def statuses(self) -> list[str]:
        return self._admin.statuses(self.id)


def outcome(reply: Any) -> str:
    return "success" if reply.get("success") else reply.get("code", repr(reply))
