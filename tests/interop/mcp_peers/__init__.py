"""MCP in both directions, against the official SDKs and conformance suite."""
