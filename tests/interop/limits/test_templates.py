from harness.capped import KB, MB
from harness.client import succeeded
from harness.loopback import Reply
from limits.edges import TIME_CAP, code_of, compact, edge, edges, padded

pytestmark = TIME_CAP


def install(capped, **templates):
    tool = {"slug": "MAP_CALL", "method": "POST", "path": "/", **templates}
    schema = {"properties": {"text": {"type": "string"}}}
    capped.install_caller("map", "POST", tools=[tool | {"inputSchema": schema}])


def mapped(body_of):
    def attempt(capped, size):
        capped.upstream.reply = Reply(body=body_of(size))
        return capped.admin.execute("ada", "MAP_CALL")

    return attempt


def nested(levels):
    return b'{"id":7,"more":%s}' % (b"[" * (levels - 1) + b"]" * (levels - 1))


@edges(
    edge("bytes", 16 * MB, "upstream_error", mapped(lambda n: padded({"id": 7, "more": "PAD"}, n))),
    # The object, `id` and the list are three of them.
    edge(
        "values",
        200_000,
        "upstream_error",
        mapped(lambda n: compact({"id": 7, "more": [0] * (n - 3)})),
    ),
    edge("levels", 64, "upstream_error", mapped(nested)),
)
def test_a_reply_is_mapped_only_inside(capped, attempt, inside, past, code):
    install(capped, response="$id")

    assert code_of(attempt(capped, past)) == code
    assert succeeded(attempt(capped, inside))["data"] == 7


def copies(count):
    """It copies `text` so often, and gives only the first item of that list."""
    return {"$first": ["small", *["$text"] * count]}


def test_a_request_template_may_make_100_times_its_input_or_16_mb(capped):
    def outcome(count, size):
        install(capped, request={"body": copies(count)})
        return code_of(capped.admin.execute("ada", "MAP_CALL", {"text": "x" * size}))

    # The template's own 11 KB count as input.
    assert [outcome(count, 256 * KB) for count in (104, 105)] == [None, "invalid_params"]
    assert [outcome(count, 64 * KB) for count in (255, 256)] == [None, "invalid_params"]
    assert [sent.body for sent in capped.upstream.received] == [b'"small"'] * 2


def test_a_response_template_that_makes_too_much_fails_after_the_call(capped):
    capped.upstream.reply = Reply(body=compact({"text": "x" * 64 * KB}))

    def outcome(count):
        install(capped, response=copies(count))
        return code_of(capped.admin.execute("ada", "MAP_CALL"))

    assert [outcome(count) for count in (255, 256)] == [None, "upstream_error"]
    assert len(capped.upstream.received) == 2
