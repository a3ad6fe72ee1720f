"""The `exactcp` command: arguments, terminal tables and exit codes. It holds no mathematics."""

from exactcp.cli.program import main

__all__ = ["main"]
