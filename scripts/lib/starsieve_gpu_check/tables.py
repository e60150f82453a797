"""The report's tables, in Markdown, like those of docs/performance.md."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from starsieve_bench.validate import STRONG

from .figures import Figures, Search, Timing

HOST_PARTS = {
    "flatten": "flatten",
    "setup": "set-up",
    "screen": "waiting for the card",
    "judge": "judge",
    "probe": "probes",
}
WORKUNITS_ACROSS = 5


def as_text(name: str) -> str:
    """A file's name must not end a cell, or become markup."""
    return re.sub(r"([\\|`*<>\[\]&~])", r"\\\1", name)


def table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    yield ""
    yield f"| {' | '.join(titles)} |"
    yield "|---" * len(titles) + "|"
    for row in rows:
        yield f"| {' | '.join(row)} |"


def agreement(searches: Sequence[Search]) -> Iterator[list[str]]:
    if searches:
        same = sum(search.same_bytes is True for search in searches)
        yield ["the same bytes as `--backend cpu`", f"{same} of {len(searches)}"]
    if compared := [s for s in searches if s.verdict not in ("failed", "no reference")]:
        outcome = f"{sum(s.verdict == STRONG for s in compared)} of {len(compared)} {STRONG}"
        if qs := [s.q for s in compared if s.q is not None]:
            outcome += f", Q from {min(qs):.2f} to {max(qs):.2f} %"
        yield ["against the reference results", outcome]


def wall_seconds(timings: Sequence[Timing]) -> Iterator[str]:
    rows = []
    for timing in timings:
        parts = [timing.parts.get(part, 0) for part in HOST_PARTS]
        seconds = [timing.wall_seconds, *parts, timing.cpu_seconds]
        rows.append([as_text(timing.name), *(f"{value:.2f}" for value in seconds)])
    return table(["workunit", "whole process", *HOST_PARTS.values(), "CPU seconds"], rows)


def card_milliseconds(timings: Sequence[Timing]) -> Iterator[str]:
    columns = [timing.card_stages() for timing in timings]
    totals = {name: sum(stages.get(name, 0) for stages in columns) for c in columns for name in c}
    rows = [
        [name.replace("_", " "), *(f"{1e3 * stages.get(name, 0):,.0f}" for stages in columns)]
        for name in sorted(totals, key=lambda name: -totals[name])
        if totals[name] > 0
    ]
    rows.append(["all", *(f"{1e3 * sum(stages.values()):,.0f}" for stages in columns)])
    return table(["stage", *(as_text(timing.name) for timing in timings)], rows)


def tables(figures: Figures, verdicts: Mapping[str, str]) -> Iterator[str]:
    for line in figures.host:
        yield f"- {as_text(line)}"
    checks = [[name, verdict] for name, verdict in verdicts.items()]
    yield from table(["check", "outcome"], [*checks, *agreement(figures.searches)])

    timings = [search.timing for search in figures.searches if search.verdict != "failed"]
    if not timings:
        return
    yield ""
    yield "Wall seconds. In one command, the parts of different workunits overlap."
    yield from wall_seconds([*timings, figures.together] if figures.together else timings)
    yield ""
    yield "Milliseconds on the card, between CUDA events."
    for first in range(0, len(timings), WORKUNITS_ACROSS):
        yield from card_milliseconds(timings[first : first + WORKUNITS_ACROSS])
