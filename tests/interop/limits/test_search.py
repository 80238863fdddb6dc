import json

from harness.capped import KB
from harness.client import succeeded
from harness.embedding_model import embedding_reply
from harness.processes import eventually
from limits.edges import TIME_CAP, code_of, edge, edges

pytestmark = TIME_CAP

SEARCH = "/api/v1/tools/search"


def set_model(capped, **members):
    model = {"url": capped.upstream.url, "model": "letters"} | members
    return capped.http.patch("/api/v1/admin/settings", json={"embeddings": model})


def url(capped, size):
    return set_model(capped, url=f"{capped.upstream.url}/".ljust(size, "x"))


@edges(
    edge("url", 2048, "invalid_request", url),
    edge("model", 256, "invalid_request", lambda c, n: set_model(c, model="x" * n)),
    edge("apiKey", 16 * KB, "invalid_request", lambda c, n: set_model(c, apiKey="x" * n)),
)
def test_a_model_is_set_only_inside(capped, attempt, inside, past, code):
    assert code_of(attempt(capped, past)) == code
    succeeded(attempt(capped, inside))


def test_2000_bytes_of_a_description_or_of_keywords_are_searched(capped):
    def tool(name, **members):
        return {"slug": f"LONG_{name}", "method": "GET", "path": "/", **members}

    inside, past = " zebra".rjust(2000, "x"), " zebra".rjust(2005, "x")
    tools = [
        *(tool("A", description=inside), tool("B", keywords=[inside])),
        *(tool("C", description=past), tool("D", keywords=[past])),
    ]
    capped.admin.install(capped.plugin("long", tools=tools))

    found = capped.admin.ok("GET", SEARCH, q="zebra")["tools"]

    assert sorted(each["slug"] for each in found) == ["LONG_A", "LONG_B"]


def test_the_model_gets_32_texts_of_1000_bytes(capped):
    asked = []

    def respond(request):
        asked.append(json.loads(request.body)["input"])
        return embedding_reply(json.loads(request.body))

    def is_hybrid(query):
        return capped.admin.ok("GET", SEARCH, q=query)["ranking"] == "hybrid"

    capped.upstream.respond = respond
    tool = {"method": "GET", "path": "/", "description": "x" * 1001}
    capped.admin.install(
        capped.plugin("long", tools=[tool | {"slug": f"LONG_{n}"} for n in range(33)])
    )
    succeeded(set_model(capped))
    eventually(lambda: is_hybrid("y" * 1001), "a search by meaning")

    assert max(map(len, asked)) == 32
    assert max(len(text) for texts in asked for text in texts) == 1000
    assert ["y" * 1000] in asked
