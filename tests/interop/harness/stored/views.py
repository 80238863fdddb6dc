"""Replies in a form that is short to keep, and that a later release may add fields to."""

import hashlib
import json
from typing import Any

import httpx

from harness.client import Client


def abridged(value: Any) -> Any:
    match value:
        case dict():
            return {name: abridged(member) for name, member in value.items()}
        case list():
            return [abridged(item) for item in value]
        case str() if len(value) > 200:
            return f"sha256:{hashlib.sha256(value.encode()).hexdigest()[:16]}"
    return value


def code_of(reply: httpx.Response) -> Any:
    return reply.json().get("code")


def view(admin: Client, target: str) -> Any:
    """The reply to a GET, without the gateway's address, which differs in each run."""
    return abridged(json.loads(admin.request("GET", target).text.replace(admin.url, "")))


def narrowed(now: Any, then: Any) -> Any:
    """`now`, without the members that `then` did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: narrowed(now[name], then[name]) for name in now if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(narrowed, now, then))
    return now
