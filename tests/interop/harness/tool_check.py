"""Compares all that a manifest's tool can send with what an API description allows."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from harness.descriptions import PLACEHOLDER, Description, Schema

Tool = dict[str, Any]


def mismatches(plugin: dict[str, Any], tool: Tool, description: Description) -> list[str]:
    base = plugin["servers"][tool["server"]] if "server" in tool else plugin["baseUrl"]
    path, _, fixed_query = tool["path"].partition("?")
    path = re.sub(r"^(https://)?[^/]*", "", base) + path
    operation = description.operation(tool["method"], path)
    if operation is None:
        return [f"no operation {tool['method']} {path}"]
    sent = _sent(tool)
    sent["query"] |= {name: {} for name, _ in parse_qsl(fixed_query)}
    query = {"properties": operation.query, "required": sorted(operation.required_query)}
    found = list(_compare({"properties": sent["query"]}, query, "query", description))
    if tool.get("bodyType") in ("binary", "multipart"):
        return found
    if operation.body is None:
        return found + (["takes no body"] if sent["body"] != {"properties": {}} else [])
    return found + list(_compare(sent["body"], operation.body, "body", description))


def _sent(tool: Tool) -> dict[str, Schema]:
    """The schema of each query parameter, and that of the body, under the service's names."""
    arguments = tool.get("inputSchema", {}).get("properties", {}) | {
        name: {"enum": [value]} if isinstance(value, str) else {}
        for name, value in tool.get("fixed", {}).items()
    }
    request = tool.get("request", {})
    query = {name: _shape(each, arguments) for name, each in request.get("query", {}).items()}
    body = _shape(request.get("body", {}), arguments)
    consumed = set(_inputs(request))
    for argument, schema in arguments.items():
        binding = tool.get("bindings", {}).get(argument, {})
        name = binding.get("name", argument)
        in_path = f"{{{name}}}" in PLACEHOLDER.findall(tool["path"])
        if "in" not in binding and (in_path or argument in consumed):
            continue
        place = binding.get("in", "query" if tool["method"] in ("GET", "HEAD") else "body")
        if binding.get("whole"):
            body = schema
        elif place == "query":
            query[name] = schema
        elif place == "body":
            body.setdefault("properties", {})[name] = schema
    return {"query": query, "body": body}


def _is_reference(text: str) -> bool:
    return text.startswith("$") and not text.startswith("$$")


def _inputs(template: Any) -> Iterator[str]:
    if isinstance(template, str) and _is_reference(template):
        yield template[1:].partition(".")[0]
    elif isinstance(template, list):
        for item in template:
            yield from _inputs(item)
    elif isinstance(template, dict):
        yield from _inputs([each for key, each in template.items() if key not in ("as", "where")])


def _shape(template: Any, arguments: dict[str, Schema]) -> Schema:
    """A schema of what a template makes, which is empty where that is computed text."""
    if isinstance(template, str):
        return arguments.get(template[1:], {}) if _is_reference(template) else {"enum": [template]}
    if isinstance(template, list):
        return {"items": {"anyOf": [_shape(item, arguments) for item in template]}}
    if not isinstance(template, dict):
        return {}
    if "$each" in template:
        return {"items": _shape(template.get("as"), {})}
    if "$if" in template:
        return {"anyOf": [_shape(template.get(key), arguments) for key in ("then", "else")]}
    if isinstance(template.get("$first"), list):
        return {"anyOf": [_shape(each, arguments) for each in template["$first"]]}
    if any(map(_is_reference, template)):
        return {}
    members = {key.removeprefix("$"): _shape(each, arguments) for key, each in template.items()}
    return {"properties": members}


def _compare(ours: Schema, theirs: Schema, place: str, description: Description) -> Iterator[str]:
    for choice in ours.get("anyOf", []):
        yield from _compare(choice, theirs, place, description)
    options = description.alternatives(theirs)
    allowed = [value for option in options for value in option.get("enum", []) if value != ""]
    for value in ours.get("enum", []):
        if allowed and value not in allowed:
            yield f"{place} cannot be {value}"
    if "items" in ours:
        # Discovery documents mark a list parameter `repeated`, and describe one item.
        items = [option["items"] for option in options if "items" in option] or [theirs]
        yield from _compare(ours["items"], {"anyOf": items}, place, description)
    if "properties" not in ours or not any("properties" in option for option in options):
        return
    for name in options[0].get("required", []):
        if name not in ours["properties"]:
            yield f"{place}.{name} is required"
    for name, member in ours["properties"].items():
        known = [each["properties"][name] for each in options if name in each.get("properties", {})]
        if known:
            yield from _compare(member, {"anyOf": known}, f"{place}.{name}", description)
        else:
            yield f"{place}.{name} is unknown"
