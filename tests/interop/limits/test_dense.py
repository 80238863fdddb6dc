"""JSON made of the smallest values, which takes most memory once it is parsed."""

import json

from harness.capped import EXECUTE, KB, MB
from harness.client import succeeded
from harness.loopback import Reply
from limits.edges import ON_BOTH, ON_LAMBDA, TIME_CAP, code_of, compact

pytestmark = TIME_CAP

ITEM = b'{"a":1}'


def holding(values):
    """An object with this many values, an odd number, itself included."""
    return b'{"id":7,"items":[%s]}' % b",".join([ITEM] * ((values - 3) // 2))


@ON_BOTH
def test_a_request_may_have_100000_values(capped):
    def call(params, more=b""):
        body = b'{"userId":"ada","tool":"EDGE_WRITE","params":%s%s}' % (params, more)
        return capped.http.post(EXECUTE, content=body)

    # The body, `userId` and `tool` are three of them.
    most = holding(99_997)

    assert code_of(call(most, b',"dryRun":false')) == "too_large"
    assert code_of(call(holding(MB - KB))) == "too_large"
    succeeded(call(most))
    assert [sent.body == most for sent in capped.upstream.received] == [True]


@ON_BOTH
def test_a_reply_past_200000_values_is_shortened_as_text(capped):
    capped.answer_in_turn(*(Reply(body=holding(values)) for values in (199_999, 200_001)))

    parsed, unparsed = (succeeded(capped.call("READ", maxBytes=KB))["data"] for _ in range(2))

    assert (parsed["id"], parsed["items"][0]) == (7, json.loads(ITEM))
    assert unparsed.startswith('{"id":7,')
    assert len(unparsed.encode()) <= KB


@ON_LAMBDA
def test_fields_are_taken_from_a_reply_of_50_mb(capped):
    capped.answer_in_turn(Reply(body=holding(50 * MB // 4 - KB)))

    assert succeeded(capped.call("READ", fields=["id"]))["data"] == {"id": 7}


@ON_BOTH
def test_a_schema_may_have_100000_values(capped):
    def apply(values):
        tool = {"slug": "BIG_A", "method": "GET", "path": "/", "inputSchema": "SCHEMA"}
        schema = b'{"type":"object","default":%s}' % holding(values - 2)
        manifest = compact(capped.plugin("big", tools=[tool])).replace(b'"SCHEMA"', schema)
        return capped.http.put("/api/v1/admin/plugins/big", content=manifest)

    assert code_of(apply(100_001)) == code_of(apply(MB - KB)) == "too_large"
    succeeded(apply(99_999))
    capped.admin.ok("POST", "/api/v1/admin/plugins/big/review", {"reviewStatus": "approved"})
    capped.admin.connect("ada", "big", {"token": "fake-token"})
    succeeded(capped.admin.execute("ada", "BIG_A"))
