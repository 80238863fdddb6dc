"""An SDK server's tools. Those named `test_…` are the ones that the conformance suite asks for."""

import base64
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.tools import Tool
from mcp.types import (
    AudioContent,
    ContentBlock,
    EmbeddedResource,
    ImageContent,
    TextContent,
    TextResourceContents,
)
from pydantic import BaseModel, Field

# Every byte value, so that any recoding shows.
PICTURE = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 40).decode()
IMAGE = ImageContent(type="image", data=PICTURE, mime_type="image/png")
RESOURCE = EmbeddedResource(
    type="resource",
    resource=TextResourceContents(uri="test://resource", mime_type="text/plain", text="Embedded"),
)
RICH_SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "$defs": {"address": {"$anchor": "addressDef", "type": "object"}},
    "properties": {"address": {"$ref": "#/$defs/address"}, "phone": {}, "email": {}},
    "allOf": [{"anyOf": [{"required": ["phone"]}, {"required": ["email"]}]}],
    "if": {"required": ["address"]},
    "then": {"required": ["phone"]},
    "else": {"required": ["email"]},
    "additionalProperties": False,
}


class Order(BaseModel):
    id: int
    items: list[str]
    note: str | None


class Consent(BaseModel):
    given: bool


def find_order(id: int, item: str) -> Order:
    """Look up a purchase."""
    return Order(id=id, items=[item], note=None)


def locate(region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})]) -> str:
    """Takes an argument that is mirrored in a header."""
    return region


def test_simple_text() -> str:
    """Returns text."""
    return "This is a simple text response for testing."


def test_image_content() -> ImageContent:
    """Returns a picture."""
    return IMAGE


def test_audio_content() -> AudioContent:
    """Returns a sound."""
    return AudioContent(type="audio", data="UklGRg==", mime_type="audio/wav")


def test_embedded_resource() -> EmbeddedResource:
    """Returns a resource."""
    return RESOURCE


def test_multiple_content_types() -> list[ContentBlock]:
    """Returns text, a picture and a resource."""
    return [TextContent(type="text", text="Three kinds:"), IMAGE, RESOURCE]


def test_error_handling() -> str:
    """Always fails."""
    raise ToolError("This tool intentionally returns an error for testing")


async def test_tool_with_progress(context: Context[Any, Any]) -> str:
    """Reports its progress."""
    for done in (0, 50, 100):
        await context.report_progress(done, 100)
    return "Done"


def test_logging_tool() -> str:
    """Logs nothing, since no level was asked for."""
    return "Done"


async def test_streaming_elicitation(context: Context[Any, Any]) -> str:
    """Asks the user a question."""
    return (await context.elicit("Go on?", Consent)).action


def json_schema_2020_12_tool() -> str:
    """Has a schema with the newer keywords."""
    return "Done"


def sdk_server() -> MCPServer:
    rich = Tool.from_function(json_schema_2020_12_tool)
    rich.parameters = RICH_SCHEMA
    server = MCPServer("peer", tools=[rich], log_level=None)
    server.add_tool(find_order)
    for tool in (
        locate,
        test_simple_text,
        test_image_content,
        test_audio_content,
        test_embedded_resource,
        test_multiple_content_types,
        test_error_handling,
        test_tool_with_progress,
        test_logging_tool,
        test_streaming_elicitation,
    ):
        server.add_tool(tool, structured_output=False)
    return server
