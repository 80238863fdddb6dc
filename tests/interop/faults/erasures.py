"""The soak's users who come, make a call and are erased."""

import hashlib
import secrets
import time
from functools import partial
from queue import Queue
from random import Random

from faults.activity import Activity
from faults.aws_faults import PAST_AN_ATTEMPT
from faults.exchanges import Exchange, Journal, settled
from faults.load import CONNECT, Load
from faults.services import Services
from harness.gateways import Gateway, RowKey


def rows_of(users: set[str], gateway: Gateway) -> list[RowKey]:
    tags = {hashlib.sha256(f"user:{user}".encode()).hexdigest()[:32] for user in users}
    return [row for row in gateway.rows() if row[0].partition("#")[2] in tags]


def _is_accepted(erasure: Exchange) -> bool:
    """A failure that names a job is a promise too."""
    return erasure.outcome == "success" or "jobId" in erasure.reply


class Erasures(Activity):
    clients, pace = 2, 0.04

    def __init__(self, journal: Journal, load: Load, services: Services) -> None:
        self._journal, self._load, self._services = journal, load, services
        # Each user, and when they may be erased.
        self._waiting: Queue[tuple[str, float]] = Queue()

    def warm_up(self, random: Random) -> None:
        for _ in range(self.clients):
            self._waiting.put((self._arrive(random), 0))

    def step(self, random: Random) -> None:
        user, due = self._waiting.get()
        time.sleep(max(0, due - time.monotonic()))
        self._erase(random, user)
        # A store request that lands late would count as stored after the erasure, and be kept.
        self._waiting.put((self._arrive(random), time.monotonic() + PAST_AN_ATTEMPT))

    def check_back(self, random: Random) -> None:
        """Asks again only where nothing was promised, so that the rest is left to the jobs."""
        for user in {each.user for each in self._journal.of("erasure")} - self.erased():
            settled(partial(self._erase, random, user))

    def erased(self) -> set[str]:
        return {each.user for each in self._journal.of("erasure") if _is_accepted(each)}

    def _arrive(self, random: Random) -> str:
        account = self._services.new_account("mock")
        user: str = account["userId"]
        self._journal.call(random, "connect to be erased", user, CONNECT, account)
        self._load.write(random, user, secrets.token_hex(8), "write to be erased")
        return user

    def _erase(self, random: Random, user: str) -> Exchange:
        return self._journal.call(random, "erasure", user, f"DELETE /api/v1/users?userId={user}")
