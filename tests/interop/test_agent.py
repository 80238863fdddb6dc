"""An agent that holds only its own key, a person with a browser, and a real Gitea."""

import random
import struct
import zlib

from harness.loopback import http_client


def png_of_noise(side):
    def chunk(kind, data):
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    noise = random.Random(side)
    pixels = b"".join(b"\0" + noise.randbytes(side * 3) for _ in range(side))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")
    )


def test_an_agent_finds_gitea_has_it_connected_and_attaches_a_picture(
    gateway, gitea, app, new_person, upstream
):
    account, person, picture = app.new_account(), new_person(), png_of_noise(256)
    gitea.api(account, "POST", "/user/repos", {"name": "diary", "private": True})
    key = gateway.admin.create_key("agent", agentId=account.name, plugins=[app.slug, "mock"])
    agent = gateway.admin.with_key(key["key"])

    def search():
        return agent.ok("GET", "/proxy/tools/search", keywords="attach to issues")["toolkits"][0]

    def run(words, arguments):
        best = agent.ok("GET", f"/proxy/tools/toolkit/{toolkit}/search", q=words)["tools"][0]
        call = {"tool": best["slug"], "arguments": arguments}
        result = agent.ok("POST", "/proxy/tools/execute", call)
        assert (result["successful"], result["error"]) == (True, None)
        return result["data"]

    found = search()
    toolkit = found["slug"]
    assert (toolkit, found["connected"]) == (app.slug, False)

    request = {"toolkit": toolkit, "redirect_url": f"{upstream.url}/back"}
    person.connect(agent.ok("POST", "/proxy/tools/auth", request)["redirectUrl"], account)
    assert person.page.url.startswith(request["redirect_url"])
    (connection,) = agent.ok("GET", "/proxy/tools/connections")["connections"]
    assert (connection["toolkit"], connection["status"]) == (toolkit, "active")
    assert search()["connected"] is True

    tools = agent.ok("GET", f"/proxy/tools/toolkit/{toolkit}")["tools"]
    assert len(tools) == found["toolCount"]
    assert ["owner", "repo", "title"] in [tool["inputSchema"].get("required") for tool in tools]

    repo = {"owner": account.name, "repo": "diary"}
    number = run("create an issue", repo | {"title": "Look at this"})["number"]
    path = f"/repos/{account.name}/diary/issues/{number}"

    raw = {"toolkit": toolkit, "method": "POST", "url": f"{gitea.url}/api/v1{path}/comments"}
    proxied = agent.ok("POST", "/proxy/tools/proxy", raw | {"body": {"body": "A picture follows"}})
    assert (proxied["status"], proxied["data"]["user"]["login"]) == (201, account.name)

    file = agent.upload("noise.png", picture)
    assert (file["contentType"], file["size"]) == ("image/png", len(picture))
    run("attach a file", repo | {"index": number, "attachment": file["ref"]})

    issue = gitea.api(account, "GET", path)
    assert (issue["title"], issue["comments"]) == ("Look at this", 1)
    (attachment,) = issue["assets"]
    assert attachment["name"] == "noise.png"
    with http_client(auth=(account.name, account.password)) as http:
        assert http.get(attachment["browser_download_url"]).content == picture
