"""The overlays and vectors that a release stored with its plugins."""

from harness.jobs import work_until
from harness.manifests import manifest, renamed
from harness.processes import eventually
from harness.stored.releases import reads

pytest_plugins = ["harness.stored.pytest_plugin"]


def search_by_meaning(old, plugin, words):
    """A model that is slow to answer leaves the ranking to words."""

    def hybrid():
        found = old.admin.ok("GET", "/api/v1/tools/search", q=words, plugin=plugin)
        return found["ranking"] == "hybrid" and found

    return [tool["slug"] for tool in eventually(hybrid, "a search by meaning")["tools"]]


@reads(r"PIECE#\S+ overlay-\w+#\d+", since="0.2.0")
def test_an_overlay_keeps_what_it_hides_and_is_laid_over_an_upgrade(old):
    path = "/api/v1/admin/plugins/tailored"

    def paths(**query):
        tools = old.admin.ok("GET", path, **query)["manifest"]["tools"]
        return {tool["slug"].removeprefix("TAILORED_"): tool["path"] for tool in tools}

    assert paths(overlay=False) == {"READ": "/notes", "WRITE": "/notes", "UPLOAD": "/file"}

    upgrade = renamed(manifest("mock", old.services.upstream.url), "tailored")
    upgrade["tools"][1]["path"] = "/upgraded"
    old.admin.ok("PUT", path, upgrade)

    assert paths() == {"READ": "/changed", "WRITE": "/upgraded", "OWN": "/own"}


@reads(r"PIECE#\S+ vectors1-\d+-\w+#\d+", since="0.2.0")
def test_vectors_find_a_tool_that_shares_no_word_with_the_query(old):
    old.services.model.texts.clear()

    # The model counts letters, and wants the stored key.
    assert search_by_meaning(old, "wide", "hcrib")[0] == "WIDE_1"
    assert set(old.services.model.texts) == {"hcrib"}


@reads(r"JOB#failed job_\w+", since="0.2.0")
def test_a_failed_job_is_listed_and_does_its_work_when_retried(old):
    (listed,) = old.views["/api/v1/admin/jobs?state=failed"]["jobs"]
    assert (listed["id"], listed["kind"]) == (old.notes["failedJob"], "embedding")

    def is_finished():
        return not old.admin.ok("GET", "/api/v1/admin/jobs", kind="embedding")["jobs"]

    old.admin.ok("POST", f"/api/v1/admin/jobs/{listed['id']}/retry")
    work_until(old.scene.gateway, is_finished, "the tools' vectors")

    assert search_by_meaning(old, "unembedded", "store a file")[0] == "UNEMBEDDED_UPLOAD"
