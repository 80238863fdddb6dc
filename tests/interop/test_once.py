"""Eight functions on one table: a keyed write, an approval and a rate limit, all under a rush."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.client import succeeded
from harness.manifests import manifest

COPIES = 8


@pytest.fixture(scope="module")
def stack(new_stack, mock_service):
    stack = new_stack(copies={"execute": COPIES})
    stack.admin.install(manifest("mock", mock_service.url))
    # Warm, or the first copy to start would finish before the others had begun.
    stack.admin.connect("warming", "mock", {"token": "warming"})
    rush(3 * COPIES, lambda: succeeded(stack.admin.execute("warming", "MOCK_READ")))
    return stack


def rush(count, call):
    with ThreadPoolExecutor(4 * COPIES) as pool:
        return list(pool.map(lambda _: call(), range(count)))


def statuses(replies):
    return Counter(reply.status_code for reply in replies)


def test_200_calls_with_one_key_reach_the_upstream_once(stack, upstream, new_user):
    user = new_user(stack)

    replies = rush(
        200, lambda: stack.admin.execute(user, "MOCK_WRITE", {"text": "once"}, idempotencyKey="k")
    )

    assert len(upstream.received) == 1
    done = [reply for reply in replies if reply.is_success]
    assert len({reply.text for reply in done}) == 1
    assert sum("idempotent-replayed" not in reply.headers for reply in done) == 1
    assert {reply.json()["code"] for reply in replies if not reply.is_success} <= {"in_progress"}


def test_parallel_approvals_run_the_call_once(stack, upstream, new_user):
    asker = stack.admin.with_key(stack.admin.create_key(requireApproval="write")["key"])
    held = asker.execute(new_user(stack), "MOCK_WRITE", {"text": "approved"})
    assert (held.status_code, upstream.received) == (202, [])
    path = f"/api/v1/approvals/{held.json()['approvalId']}"

    replies = rush(24, lambda: stack.admin.request("POST", path, {"decision": "approve"}))

    assert statuses(replies) == {200: 1, 409: 23}
    assert [sent.body for sent in upstream.received] == [b'{"text":"approved"}']
    assert asker.ok("GET", path)["result"]["data"] == {"ok": True}


def test_together_the_functions_admit_no_more_than_the_rate_limit(stack, upstream, new_user):
    # More than one of the counter's records holds.
    limit, user = 50, new_user(stack)
    limited = stack.admin.with_key(stack.admin.create_key(rateLimit=limit)["key"])

    replies = rush(120, lambda: limited.execute(user, "MOCK_READ"))

    assert statuses(replies) == {200: limit, 429: 120 - limit}
    assert len(upstream.received) == limit
    assert all("retry-after" in reply.headers for reply in replies if not reply.is_success)
