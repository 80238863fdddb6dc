"""Tools against a real service, as two people who must not see each other's work."""

import uuid

import pytest

from harness.client import succeeded
from harness.manifests import manifest


@pytest.fixture
def backend(gateway, gitea):
    gateway.admin.install(manifest("gitea", f"{gitea.url}/api/v1"))
    key = gateway.admin.create_key()["key"]
    gateway.settle()
    return gateway.admin.with_key(key)


@pytest.fixture
def people(backend, gitea):
    """Two accounts with a private repository each: one connected by token, one by password."""
    alice, bob = (gitea.create_account(f"{name}{uuid.uuid4().hex[:8]}") for name in ("a", "b"))
    for person in (alice, bob):
        gitea.api(person, "POST", "/user/repos", {"name": "diary", "private": True})
    backend.connect(alice.name, "gitea", {"token": alice.token})
    password = {"username": bob.name, "password": bob.password}
    backend.connect(bob.name, "gitea", password, authType="basic")
    return alice, bob


def test_each_user_creates_reads_and_comments_on_an_issue(backend, gitea, people):
    for person in people:
        repo = {"owner": person.name, "repo": "diary"}
        title = f'Größe "of" {person.name} & 🎉'

        created = succeeded(
            backend.execute(person.name, "GITEA_CREATE_ISSUE", repo | {"title": title})
        )
        issue = repo | {"index": created["data"]["number"]}
        succeeded(backend.execute(person.name, "GITEA_ADD_COMMENT", issue | {"body": "On it"}))
        read = succeeded(backend.execute(person.name, "GITEA_GET_ISSUE", issue))

        assert (created["success"], created["status"], created["dataKind"]) == (True, 201, "json")
        assert (read["data"]["title"], read["data"]["comments"]) == (title, 1)
        issues = f"/repos/{person.name}/diary/issues"
        (stored,) = gitea.api(person, "GET", issues)
        assert (stored["title"], stored["user"]["login"]) == (title, person.name)
        (comment,) = gitea.api(person, "GET", f"{issues}/{stored['number']}/comments")
        assert (comment["body"], comment["user"]["login"]) == ("On it", person.name)


def test_each_user_sees_only_their_own_repository(backend, gitea, people):
    for person, other in (people, reversed(people)):
        issues = f"/repos/{other.name}/diary/issues"
        gitea.api(other, "POST", issues, {"title": "Private"})
        theirs = {"owner": other.name, "repo": "diary", "index": 1}

        found = succeeded(backend.execute(person.name, "GITEA_SEARCH_REPOS"))
        read = backend.execute(person.name, "GITEA_GET_ISSUE", theirs)
        commented = backend.execute(person.name, "GITEA_ADD_COMMENT", theirs | {"body": "Hi"})

        # Other tests leave public repositories on this Gitea.
        private = [repo["full_name"] for repo in found["data"]["data"] if repo["private"]]
        assert private == [f"{person.name}/diary"]
        for refusal in (read, commented):
            assert (refusal.status_code, refusal.json()["upstreamStatus"]) == (502, 404)
        assert gitea.api(other, "GET", f"{issues}/1/comments") == []
