"""The soak's two triggers: one polls a growing list, and a service posts to the other."""

import threading
from contextlib import ExitStack, closing
from functools import partial
from itertools import count, cycle
from random import Random
from urllib.parse import urlsplit

from faults.activity import Activity
from faults.exchanges import Exchange, Journal, repeated, settled
from faults.injector import Injector
from faults.item_flow import NumberedFeed
from harness.client import Client
from harness.feed import Feed, signed_hook

POLLED, HOOKED = "polled", "hooked"


class Triggers(Activity):
    """Each trigger's plugin has the name above."""

    clients, pace = 3, 0.15

    def __init__(self, journal: Journal, admin: Client, cleanup: ExitStack, seed: int) -> None:
        self._journal = journal
        sender = cleanup.enter_context(closing(Feed()))
        self._list = cleanup.enter_context(closing(NumberedFeed()))
        self.faults = Injector(self._list, seed=seed)
        # Both plugins come before any connection, which would cache the catalog.
        admin.install(sender.plugin(HOOKED))
        self._poll_path = self._list.watch(admin, POLLED)
        admin.connect("listener", HOOKED, {"token": "upstream-token"})
        hooked = {"userId": "listener", "type": f"{HOOKED.upper()}_ITEM_SENT"}
        admin.ok("POST", "/api/v1/triggers", hooked)
        (self._hook,) = sender.hooks.values()
        self._taken: set[int] = set()
        self._numbers, self._lock = count(1), threading.Lock()
        self._steps = cycle([self._publish, self._post_item])

    def warm_up(self, random: Random) -> None:
        self._post_item(random)

    def step(self, random: Random) -> None:
        next(self._steps)(random)

    def check_back(self, random: Random) -> None:
        """Finds what the last failed polls left."""
        settled(partial(self._poll, random))

    def items(self) -> dict[str, set[int]]:
        """Those that must fire, by plugin: all that were listed, and all whose hook got a 200."""
        return {POLLED: set(range(1, self._list.length + 1)), HOOKED: self._taken.copy()}

    def _publish(self, random: Random) -> None:
        with self._lock:
            self._list.length += random.randint(1, 2)
        self._poll(random)

    def _poll(self, random: Random) -> Exchange:
        return self._journal.call(random, "poll", "reader", f"POST {self._poll_path}")

    def _post_item(self, random: Random) -> None:
        number = next(self._numbers)
        request = signed_hook(self._hook["secret"], {"id": number})
        route = f"POST {urlsplit(self._hook['url']).path}"
        send = partial(self._journal.visit, "hook", "listener", route, **request)
        if repeated(send).outcome == "success":
            self._taken.add(number)
        # As a service does that missed the answer.
        if random.random() < 0.2:
            send()
