"""A release's triggers go on firing, once for each item, and its webhooks go on hearing of it."""

import json
from datetime import UTC, datetime

from standardwebhooks import Webhook

from harness.feed import send_hook
from harness.jobs import hasten, work_until
from harness.stored.releases import reads
from harness.stored.services import FAKE

pytest_plugins = ["harness.stored.pytest_plugin"]

WEBHOOKS = "/api/v1/admin/webhooks"


def item_saying(old, text):
    (item,) = (item for item in old.notes["feedItems"] if item["text"] == text)
    return item


def fired(old, trigger):
    path = f"/api/v1/triggers/{old.notes['triggers'][trigger]}/events"
    return sorted(event["item"]["text"] for event in old.admin.ok("GET", path)["events"])


def delivered(old, webhook):
    """By `webhook-id`. The library's own check would go by the real date."""
    bodies = {}
    for sent in old.services.receiver.received.copy():
        if sent.target == f"/{webhook}":
            name = sent.headers["webhook-id"]
            at = datetime.fromtimestamp(int(sent.headers["webhook-timestamp"]), UTC)
            assert set(sent.headers["webhook-signature"].split()) == {
                Webhook(secret).sign(name, at, sent.body.decode())
                for secret in old.notes["webhooks"][webhook]["secrets"]
            }
            bodies[name] = json.loads(sent.body)
    return bodies


def stored_deliveries(old, webhook):
    return old.views[f"{WEBHOOKS}/{old.notes['webhooks'][webhook]['id']}/deliveries"]["deliveries"]


@reads(r"TRIGGER#\w+ trg_\w+", r"EVENT#\w+ trg_\w+#evt_\w+", since="0.2.0")
def test_a_poll_fires_only_what_it_has_not_seen(old):
    hasten(old.scene.gateway, old.notes["triggers"]["polled"])
    work_until(old.scene.gateway, lambda: "unsent" in fired(old, "polled"), "the poll")

    assert fired(old, "polled") == ["fired", "unsent"]


@reads(r"EVENT#\w+ (receipt|woken)#trg_\w+#\w+", since="0.2.0")
def test_a_hook_keeps_its_secret_and_its_receipts_and_is_removed_with_its_trigger(old):
    (hook,) = old.notes["feedHooks"].values()

    assert send_hook(hook["url"], "another secret", {"text": "forged"}) == 401
    for item in (item_saying(old, "fired"), {"text": "new"}):
        assert send_hook(hook["url"], hook["secret"], item) == 200
    assert fired(old, "hooked") == ["fired", "new"]

    old.admin.ok("DELETE", f"/api/v1/triggers/{old.notes['triggers']['hooked']}")
    assert old.services.feed.hooks == {}


@reads(r"CLIENT [\w-]+#hook", r"ROUTE#\w+ trg_\w+", since="0.2.0")
def test_an_app_wide_hook_reaches_only_the_account_that_it_names(old):
    url = f"{old.admin.url}/hooks/apps/app"

    assert send_hook(url, "another secret", {"text": "forged"}) == 401
    assert send_hook(url, FAKE, {"text": "private"}, to="someone else") == 200
    assert send_hook(url, FAKE, {"text": "new"}) == 200

    assert fired(old, "routed") == ["new", "unsent"]


@reads(since="0.2.0")
def test_a_poll_that_was_woken_runs_once(old):
    def jobs():
        listed = old.admin.ok("GET", "/api/v1/admin/jobs", kind="trigger")["jobs"]
        return [job for job in listed if old.notes["triggers"]["woken"] in str(job["target"])]

    before = jobs()
    url = f"{old.admin.url}/hooks/apps/app"
    assert send_hook(url, FAKE, item_saying(old, "unsent"), topic="news") == 200
    assert jobs() == before

    old.finish_work()
    assert fired(old, "woken") == ["fired", "unsent"]


@reads(r"NOTICE#\w+ \w+", "CATALOG WEBHOOKS", since="0.2.0")
def test_an_unsent_notice_reaches_its_webhook_with_its_item(old):
    old.finish_work()

    notices = [body["data"] for body in delivered(old, "steady").values()]
    routed = [data for data in notices if data.get("triggerId") == old.notes["triggers"]["routed"]]
    assert [data["item"] for data in routed].count(item_saying(old, "unsent")) == 1


@reads(r"DELIVERY#\w+ msg_\w+#wh_\w+", r"FAILING wh_\w+", since="0.2.0")
def test_a_failing_webhook_gets_its_delivery_under_both_secrets_and_recovers(old):
    webhook = old.notes["webhooks"]["failing"]["id"]
    (stored,) = (each for each in old.views[WEBHOOKS]["webhooks"] if each["id"] == webhook)
    (pending,) = stored_deliveries(old, "failing")
    assert stored["failingSince"]
    assert (pending["state"], pending["lastStatus"]) == ("pending", 500)

    old.finish_work()

    assert list(delivered(old, "failing")) == [pending["id"]]
    assert old.admin.ok("GET", f"{WEBHOOKS}/{webhook}")["failingSince"] is None


@reads(since="0.2.0")
def test_a_past_delivery_can_be_sent_again(old):
    path = f"{WEBHOOKS}/{old.notes['webhooks']['steady']['id']}/deliveries"
    past = stored_deliveries(old, "steady")[-1]["id"]

    old.admin.ok("POST", f"{path}/{past}/retry")
    body = work_until(old.scene.gateway, lambda: delivered(old, "steady").get(past), "the delivery")

    assert body["data"]["item"] == item_saying(old, "fired")
