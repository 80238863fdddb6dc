"""What a call costs in DynamoDB and KMS, and what happens when they fail."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from harness.client import succeeded
from harness.iam import accesses
from harness.manifests import manifest
from harness.processes import eventually

CACHE_CHECKS = [("dynamodb:GetItem", "KEY"), ("dynamodb:GetItem", "PLUGIN")]
RENEWAL_SECONDS = 3.5


def asked(calls):
    return [
        (access.action, access.partition.partition("#")[0])
        for call in calls
        for access in accesses(call)
    ]


def test_a_warm_execute_reads_once_writes_once_and_leaves_kms_alone(stack, upstream, new_user):
    first, *others = (new_user(stack) for _ in range(11))
    backend = stack.admin.with_key(stack.admin.create_key()["key"])
    began = time.monotonic()
    succeeded(backend.execute(first, "MOCK_READ"))
    calls = stack.functions["execute"].recorder.calls
    calls_while_warming = len(calls)

    # Users whom this process has never seen: the data key belongs to the plugin.
    for user in others:
        succeeded(backend.execute(user, "MOCK_READ"))

    made = asked(calls[calls_while_warming:])
    for check in CACHE_CHECKS:
        assert made.count(check) <= 1 + (time.monotonic() - began) // RENEWAL_SECONDS
    made = [each for each in made if each not in CACHE_CHECKS]
    assert made == [("dynamodb:Query", "CONNECTION"), ("dynamodb:PutItem", "LOG")] * len(others)
    assert len(upstream.received) == 11


@contextmanager
def meeting(recorder, *groups):
    """Holds each of these requests back until the others of its group have been made too."""

    def wait_for_group(call):
        for group in groups:
            if set(asked([call])) & set(group):
                eventually(lambda g=group: set(g) <= set(asked(recorder.calls[start:])), str(group))

    start, recorder.on_each = len(recorder.calls), wait_for_group
    try:
        yield
    finally:
        recorder.on_each = None
    assert {each for group in groups for each in group} <= set(asked(recorder.calls[start:]))


def test_a_call_asks_at_once_for_all_that_does_not_wait_on_an_answer(new_stack, upstream, new_user):
    stack = new_stack()
    stack.admin.install(manifest("mock", upstream.url))
    user, recorder = new_user(stack), stack.functions["execute"].recorder
    backend = stack.admin.with_key(stack.admin.create_key()["key"])
    agent = stack.admin.create_key("agent", agentId="borrower", rateLimit=100)["key"]
    (lent,) = stack.admin.ok("GET", "/api/v1/connections", userId=user)["connections"]
    stack.admin.ok("PUT", f"/api/v1/agents/borrower/connections/{lent['id']}")
    connections = ("dynamodb:Query", "CONNECTION")

    with meeting(
        recorder, CACHE_CHECKS, [connections, ("dynamodb:Query", "PIECE"), ("kms:Decrypt", "")]
    ):
        succeeded(backend.execute(user, "MOCK_READ"))
    with meeting(
        recorder,
        [connections, ("dynamodb:BatchGetItem", "RATE"), ("dynamodb:GetItem", "CALL")],
        [("dynamodb:BatchGetItem", "CONNECTION"), ("dynamodb:PutItem", "RATE")],
    ):
        call = {"tool": "MOCK_READ", "idempotencyKey": "once"}
        stack.admin.with_key(agent).ok("POST", "/api/v1/tools/execute", call)

    assert {"KEYS", "CATALOG"}.isdisjoint(partition for _, partition in asked(recorder.calls))
    assert asked(recorder.calls).count(connections) == len(upstream.received) == 2


@pytest.mark.parametrize("service", ["dynamodb", "kms"])
def test_an_outage_is_503_and_never_a_missing_connection(stack, upstream, new_user, service):
    user = new_user(stack)
    execute = stack.functions["execute"]
    execute.restart()

    execute.recorder.broken_services.add(service)
    try:
        reply = stack.admin.execute(user, "MOCK_READ")
    finally:
        execute.recorder.broken_services.clear()

    assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
    assert upstream.received == []
    succeeded(stack.admin.execute(user, "MOCK_READ"))


def test_a_revoked_key_dies_in_a_function_that_has_cached_it(stack):
    key = stack.admin.create_key()
    stack.settle()
    backend = stack.admin.with_key(key["key"])
    backend.ok("GET", "/api/v1/plugins")

    stack.admin.ok("DELETE", f"/api/v1/admin/keys/{key['id']}")

    eventually(lambda: backend.request("GET", "/api/v1/plugins").status_code == 401, "a 401")


def test_parallel_functions_agree_on_keys_and_keep_users_apart(new_stack, upstream):
    stack = new_stack(copies={"connect": 4, "execute": 4})
    stack.admin.install(manifest("mock", upstream.url))
    users = [f"user-{number}" for number in range(16)]

    def connect_and_call(user):
        stack.admin.connect(user, "mock", {"token": f"token-of-{user}"})
        succeeded(stack.admin.execute(user, "MOCK_WRITE", {"text": user}))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(connect_and_call, users))

    assert sorted((sent.body, sent.headers["authorization"]) for sent in upstream.received) == [
        (f'{{"text":"{user}"}}'.encode(), f"Bearer token-of-{user}") for user in sorted(users)
    ]
    assert {entry["userId"] for entry in stack.admin.executions(len(users))} == set(users)
