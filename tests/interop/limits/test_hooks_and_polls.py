import json
from contextlib import closing

import pytest

from harness.capped import KB, MB
from harness.client import succeeded
from harness.feed import ACCOUNT, Feed, send_hook, signed_hook
from harness.loopback import Reply
from limits.edges import TIME_CAP, code_of, compact, edge, edges, padded

pytestmark = TIME_CAP

TRIGGERS = "/api/v1/triggers"
SECRET = "fake-hook-secret"


@pytest.fixture
def feed(capped):
    with closing(Feed()) as feed:
        capped.admin.install(feed.app_plugin("feed"))
        capped.admin.ok("PUT", "/api/v1/admin/plugins/feed/hook-secret", {"secret": SECRET})
        capped.admin.connect("ada", "feed", {"token": "fake-token"}, verify=True)
        yield feed


def watch(capped, kind="NEW_ITEM", **members):
    return capped.http.post(TRIGGERS, json={"userId": "ada", "type": f"FEED_{kind}", **members})


def events(capped, trigger):
    return capped.admin.ok("GET", f"{TRIGGERS}/{trigger}/events")["events"]


def params(capped, size):
    return watch(capped, params=json.loads(padded({"topic": "PAD"}, size)))


@edges(
    edge("params", 16 * KB, "too_large", params),
    edge("interval", 86_400, "invalid_request", lambda c, n: watch(c, intervalSeconds=n)),
)
def test_a_trigger_is_made_only_inside(capped, feed, attempt, inside, past, code):
    assert code_of(attempt(capped, past)) == code
    succeeded(attempt(capped, inside))


def test_a_watched_page_may_have_10000_items(capped):
    def outcome(count):
        capped.upstream.reply = Reply(body=compact([{"id": number} for number in range(count)]))
        poll = {"tool": "EDGE_READ", "items": "", "id": "/id"}
        return code_of(capped.http.post(TRIGGERS, json={"userId": "ada", "poll": poll}))

    assert [outcome(count) for count in (10_000, 10_001)] == [None, "too_large"]


def test_an_item_past_256_kb_is_shortened(capped, feed):
    trigger = succeeded(watch(capped))["id"]
    items = [json.loads(padded({"id": n, "text": "PAD"}, n)) for n in (256 * KB + 1, 256 * KB)]
    feed.reply = Reply(body=compact(items))

    assert capped.admin.ok("POST", f"{TRIGGERS}/{trigger}/poll")["fired"] == 2

    whole, shortened = events(capped, trigger)
    assert (whole["item"], whole.get("truncated", False)) == (items[1], False)
    assert shortened["truncated"]
    assert len(shortened["item"]["text"].encode()) < len(items[0]["text"])


def test_a_hook_may_have_2_mb_and_name_1000_accounts(capped, feed):
    trigger = succeeded(watch(capped, "ITEM_SENT"))["id"]
    url = f"{capped.admin.url}/hooks/apps/feed"

    def of_size(size):
        rest = size - len(signed_hook(SECRET, size, more="")["content"])
        return send_hook(url, SECRET, size, more="x" * rest)

    def naming(count):
        return send_hook(url, SECRET, count, to=[*map(str, range(count - 1)), ACCOUNT])

    assert [of_size(2 * MB), of_size(2 * MB + 1)] == [200, 413]
    assert [naming(1000), naming(1001)] == [200, 413]
    assert [event["item"] for event in events(capped, trigger)] == [2 * MB, 1000]


def test_a_gateway_may_have_20_webhooks(capped):
    webhook = {"url": capped.upstream.url, "events": ["trigger.fired"]}

    codes = [code_of(capped.http.post("/api/v1/admin/webhooks", json=webhook)) for _ in range(21)]

    assert codes == [None] * 20 + ["too_large"]
