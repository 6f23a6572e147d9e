"""Checks of an MCP registry."""
