"""Seeded plugins that resemble imported API descriptions, and queries for them."""

import random
from itertools import product
from typing import Any

from calls import PARAMS

_words = str.split

SERVICES = _words("""
    billing calendar chat crm deploy drive helpdesk mail payroll tracker
""")
NOUNS = _words("""
    account address alert approval article asset attachment backup balance board booking branch
    budget campaign card channel charge comment commit contact contract coupon customer dashboard
    deal device document domain draft employee event expense file folder form group incident
    invitation invoice issue job label lead meeting member message milestone note order page payment
    payout permission pipeline policy product project quote refund release report repository review
    role schedule secret shipment subscription task team template thread ticket token transfer user
    webhook workflow
""")
METHOD_OF_VERB = {
    "list": "GET", "get": "GET", "search": "GET", "export": "GET", "create": "POST", "send": "POST",
    "archive": "POST", "update": "PATCH", "replace": "PUT", "delete": "DELETE",
}  # fmt: skip
FIELDS = _words("""
    name title description status state owner assignee email amount currency created_after
    updated_since due_date priority tags locale timezone visibility page per_page sort order
""")
PROSE = _words("""
    the a of to for in with that is by when this are only must returns given specified existing new
    current authenticated organization request results optional default maximum sorted filter access
    required scope paginated permanently associated matching unique identifier value limit
""")
# Stands for the jargon of real catalogs, which makes their vocabulary grow with their size.
SYLLABLES = _words("ka lor mi nex pra quo ret sil tu ven wo zy bel cor dra fin gal hu")
JARGON = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]
# Among the generated tools of the first plugin, with the arguments that the benchmark sends.
NOTE_TOOL = f"{SERVICES[0].upper()}_CREATE_NOTE"


def _sentence(chance: random.Random, length: int) -> str:
    jargon = JARGON[int(len(JARGON) * chance.random() ** 3)]
    words = [*chance.choices(PROSE, k=length - 2), chance.choice(NOUNS), jargon]
    chance.shuffle(words)
    return " ".join(words).capitalize() + "."


def _tool(chance: random.Random, service: str, verb: str, parent: str, noun: str) -> dict[str, Any]:
    identifier = f"{parent}_id"
    properties = {
        name: {
            "type": chance.choice(["string", "string", "integer", "boolean"]),
            "description": _sentence(chance, chance.randint(4, 12)),
        }
        for name in chance.sample(FIELDS, chance.randint(1, 10))
    }
    details = (_sentence(chance, chance.randint(6, 16)) for _ in range(chance.randint(0, 3)))
    return {
        "slug": f"{service}_{verb}_{parent}_{noun}".upper(),
        "name": f"{verb} {parent} {noun}".capitalize(),
        "description": " ".join([f"{verb.capitalize()} the {noun} of a {parent}.", *details]),
        "method": METHOD_OF_VERB[verb],
        "path": f"/{parent}s/{{{identifier}}}/{noun}s/{verb}",
        "inputSchema": {
            "type": "object",
            "required": [identifier],
            "properties": {identifier: {"type": "string"}, **properties},
        },
    }


def plugins(tool_count: int, base_url: str) -> list[dict[str, Any]]:
    chance = random.Random(1)
    operations = list(product(METHOD_OF_VERB, NOUNS, NOUNS))
    manifests: list[dict[str, Any]] = [
        {
            "slug": service,
            "name": service.capitalize(),
            "baseUrl": base_url,
            "authMethods": [{"type": "bearer", "label": "Token"}],
            "tools": [
                _tool(chance, service, *operation)
                for operation in chance.sample(operations, tool_count // len(SERVICES))
            ],
        }
        for service in SERVICES
    ]
    properties = {name: {"type": "string"} for name in PARAMS}
    manifests[0]["tools"][0] |= {
        "slug": NOTE_TOOL,
        "method": "POST",
        "path": "/notes",
        "inputSchema": {"type": "object", "required": list(PARAMS), "properties": properties},
    }
    return manifests


def queries() -> list[str]:
    """Keywords, whole requests, and keywords with a letter missing, in equal parts."""
    chance = random.Random(2)
    found = []
    for _ in range(100):
        verb, service = chance.choice(list(METHOD_OF_VERB)), chance.choice(SERVICES)
        parent, noun = chance.sample(NOUNS, 2)
        found += [
            f"{verb} {noun}",
            f"I need to {verb} the latest {noun} for a {parent} in our {service} system",
            f"{verb} {parent} {noun[:2]}{noun[3:]}",
        ]
    return found
