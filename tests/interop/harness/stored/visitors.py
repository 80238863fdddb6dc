"""A browser whose cookies, and whose sign-in under way, can outlast a release."""

import httpx

from harness.client import Client
from harness.identity import Visitor


class LastingVisitor(Visitor):
    def __init__(self, gateway: Client, user: str, cookies: dict[str, str] | None = None) -> None:
        super().__init__(gateway, user)
        self._http.cookies.update(cookies)

    @property
    def cookies(self) -> dict[str, str]:
        return dict(self._http.cookies)

    def leave_for_provider(self) -> str:
        return self.request("GET", "/sign-in").headers["location"]

    def return_from_provider(self, left_for: str) -> httpx.Response:
        vouched = self.request("GET", f"{left_for}&login_hint={self.user}")
        return self.request("GET", vouched.headers["location"])

    def session(self) -> httpx.Response:
        return self.request("GET", "/sign-in/session")
