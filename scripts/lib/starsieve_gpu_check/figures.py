"""What the searches measured, read from scripts/bench's JSON and from the worker's --stats."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    name: str
    wall_seconds: float
    cpu_seconds: float
    parts: dict[str, float]  # NAME for each NAME_seconds of --stats

    def shared_among(self, count: int) -> Timing:
        parts = {name: seconds / count for name, seconds in self.parts.items()}
        return Timing(self.name, self.wall_seconds / count, self.cpu_seconds / count, parts)

    def card_stages(self) -> dict[str, float]:
        return {
            name.removeprefix("screen_"): seconds
            for name, seconds in self.parts.items()
            if name.startswith("screen_")
        }


@dataclass(frozen=True)
class Search:
    timing: Timing
    verdict: str
    q: float | None
    same_bytes: bool | None  # as the CPU's; None if the search failed


@dataclass
class Figures:
    """Filled in as the checks go, so that one that is stopped keeps what it has."""

    host: list[str] = field(default_factory=list)
    searches: list[Search] = field(default_factory=list)
    together: Timing | None = None  # for each workunit, when all are given to one command


def seconds_in(stats: Iterable[str]) -> dict[str, float]:
    matches = (re.fullmatch(r"(\w+)_seconds: (\d+\.\d+)", line) for line in stats)
    return {match[1]: float(match[2]) for match in matches if match}


def read_searches(bench_json: Path) -> list[Search]:
    if not bench_json.is_file():
        return []
    searches = []
    for entry in json.loads(bench_json.read_text(encoding="utf-8"))["workunits"]:
        run = entry["run"]
        parts = seconds_in(run["messages"])
        timing = Timing(entry["name"], run["wall_seconds"], run["cpu_seconds"], parts)
        searches.append(Search(timing, entry["verdict"], entry["q"], entry["same_bytes"]))
    return searches
