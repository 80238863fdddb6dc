"""The events that the soak's replies promised, and those that arrived."""

from collections import defaultdict
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

from faults.async_calls import AsyncCalls
from faults.exchanges import Journal
from faults.injector import Injector
from faults.item_flow import TimedReceiver
from faults.targets import Target
from faults.triggers import Triggers

# By the first word of a type.
NAMED_BY = {
    "connection": "connectionId",
    "approval": "approvalId",
    "execution": "executionId",
    "trigger": "triggerId",
}
# These can happen to one thing again and again.
RECURRING = ("trigger.failed",)


class Event(NamedTuple):
    kind: str
    about: str | int


def _item(plugin: str, number: int) -> Event:
    return Event(f"{plugin} item", number)


def _event(kind: str, data: Any) -> Event:
    if "item" in data:
        return _item(data["plugin"], data["item"]["id"])
    return Event(kind, data[NAMED_BY[kind.partition(".")[0]]])


def owed(journal: Journal, async_calls: AsyncCalls, triggers: Triggers) -> set[Event]:
    connections, decisions = journal.acknowledged("connect"), journal.acknowledged("decision")
    held = (each for each in journal.of("held write") if each.outcome == "approval_required")
    return {
        *(Event("connection.created", each.reply["id"]) for each in connections),
        *(Event("approval.requested", each.reply["approvalId"]) for each in held),
        *(Event("approval.decided", each.reply["id"]) for each in decisions),
        *(Event("execution.finished", execution) for execution in async_calls.queued()),
        *(_item(plugin, each) for plugin, items in triggers.items().items() for each in items),
    }


class Events:
    def __init__(self, target: Target, cleanup: ExitStack, seed: int) -> None:
        self.receiver = cleanup.enter_context(closing(TimedReceiver()))
        self.receiver.subscribe(target.gateway.admin, "*")
        self.faults = Injector(self.receiver, seed=seed)
        self._target = target

    def webhook_ids(self) -> dict[Event, set[str]]:
        ids = defaultdict(set)
        for each in self.receiver.attempts.copy():
            if each.kind not in RECURRING:
                ids[_event(each.kind, each.data)].add(each.webhook_id)
        return ids

    def under_several_ids(self) -> dict[Event, set[str]]:
        return {event: ids for event, ids in self.webhook_ids().items() if len(ids) > 1}

    def undelivered(self, events: set[Event]) -> set[Event]:
        """An attempt whose answer a fault spoiled counts, since the receiver has the event."""
        return events - self.webhook_ids().keys()

    def unpublished(self, events: set[Event]) -> set[Event]:
        """Items are left out, since a notice does not say which has fired."""
        notices = {event for event in events if not event.kind.endswith(" item")}
        return notices - {_event(*notice) for notice in self._target.notices()}
