"""The parts of scripts/bench. They use the standard library alone, so any host can run them."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


class UsageError(Exception):
    """The benchmark cannot start."""
