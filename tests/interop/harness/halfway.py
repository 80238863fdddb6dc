"""A sign-in at the mock provider in two halves, between which time or a release may pass."""

import re
from typing import Any

from harness.loopback import http_client
from harness.provider import query_of


def leave_for_provider(link: str) -> dict[str, Any]:
    with http_client() as browser:
        (proof,) = re.findall(r'name="proof" value="(\w+)"', browser.get(link).text)
        leaving = browser.post(link, data={"proof": proof, "method": "oauth2"})
        cookies = dict(browser.cookies)
    return {"state": query_of(leaving.headers["location"])["state"], "cookies": cookies}


def return_from_provider(gateway_url: str, begun: dict[str, Any]) -> dict[str, str]:
    """Returns the query that the link's `redirectUrl` would get, if any."""
    with http_client(cookies=begun["cookies"]) as browser:
        answer = {"state": begun["state"], "code": "granted"}
        returned = browser.get(f"{gateway_url}/oauth/callback", params=answer)
    return query_of(returned.headers.get("location", ""))
