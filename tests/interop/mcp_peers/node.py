"""The MCP project's Node programs."""

from pathlib import Path

from harness.paths import installed


def package_file(package: str, path: str) -> Path:
    return installed("mcp") / "node_modules/@modelcontextprotocol" / package / path


def command(package: str, *arguments: str | Path) -> list[str | Path]:
    preload = Path(__file__).with_name("loopback_only.mjs")
    program = package_file(package, "dist/index.js")
    return [installed("node") / "bin/node", "--import", preload, program, *arguments]
