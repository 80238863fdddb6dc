"""What `fields` and `maxBytes` save on a real issue list. `-s` prints the figures."""

import json
import uuid

from harness.client import succeeded
from harness.manifests import manifest

ISSUES = 30
BODY = "Open the settings page, change the time zone and save. The old zone comes back on reload."
FIELDS = ["number", "title", "state", "user.login"]
BUDGET = 8000


def size(data):
    return len(json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode())


def test_an_issue_list_shrinks_and_keeps_what_was_asked_for(serve, gitea):
    person = gitea.create_account(f"u{uuid.uuid4().hex[:8]}")
    gitea.api(person, "POST", "/user/repos", {"name": "app"})
    path = f"/repos/{person.name}/app/issues"
    for number in range(ISSUES):
        gitea.api(person, "POST", path, {"title": f"Time zone is not saved {number}", "body": BODY})
    serve.admin.install(manifest("gitea", f"{gitea.url}/api/v1"))
    serve.admin.connect(person.name, "gitea", {"token": person.token})

    def listed(**options):
        repo = {"owner": person.name, "repo": "app"}
        reply = succeeded(serve.admin.execute(person.name, "GITEA_LIST_ISSUES", repo, **options))
        print(f"{options}: {size(reply['data'])} bytes, {len(reply['data'])} issues")
        return reply

    whole, cut = listed()["data"], listed(maxBytes=BUDGET)
    chosen, both = listed(fields=FIELDS)["data"], listed(fields=FIELDS, maxBytes=BUDGET)

    assert (len(whole), whole) == (ISSUES, gitea.api(person, "GET", path))
    assert chosen == [
        {name: issue[name] for name in FIELDS[:3]} | {"user": {"login": person.name}}
        for issue in whole
    ]
    assert size(chosen) < size(whole) / 10
    assert BUDGET / 2 < size(cut["data"]) <= BUDGET
    assert cut["truncated"]
    assert cut["data"][0]["title"] == whole[0]["title"]
    assert (both["data"], both.get("truncated")) == (chosen, None)
