"""The table and the JSON."""

from __future__ import annotations

import json
import os
import platform
from dataclasses import asdict, dataclass

from .cases import Case
from .measure import Outcome
from .options import Options
from .validate import STRONG

JSON_VERSION = 1
MOST_PROBLEM_LINES = 20


@dataclass(frozen=True)
class Summary:
    workunits: int
    passed: int
    compared: int
    inconclusive: int
    inconclusive_rate: float | None  # 0 to 1
    wall_seconds: float


def summarise(outcomes: list[Outcome]) -> Summary:
    verdicts = [o.verdict for o in outcomes if o.verdict not in ("failed", "no reference")]
    inconclusive = sum(verdict != STRONG for verdict in verdicts)
    return Summary(
        workunits=len(outcomes),
        passed=sum(not outcome.problems for outcome in outcomes),
        compared=len(verdicts),
        inconclusive=inconclusive,
        inconclusive_rate=inconclusive / len(verdicts) if verdicts else None,
        wall_seconds=round(sum(outcome.run.wall_seconds for outcome in outcomes), 4),
    )


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)


def shown(value: float | None, spec: str) -> str:
    return "-" if value is None else format(value, spec)


class Table:
    """Prints each row as soon as it is known."""

    def __init__(self, options: Options, cases: list[Case]) -> None:
        self.options = options
        self.name_width = max(len("workunit"), *(len(case.name) for case in cases))
        titles = ["Q %", "wall s", "CPU s", "peak MB", "x stock"]
        titles += ["bytes"] if options.same_bytes_as else []
        titles += ["other s", "other Q", "x other"] if options.against else []
        self.line("workunit", "verdict", titles)

    def line(self, name: str, verdict: str, cells: list[str]) -> None:
        figures = "".join(f"{cell:>9}" for cell in cells)
        print(f"{printable(name):<{self.name_width}}  {verdict:<16}{figures}", flush=True)

    def add(self, outcome: Outcome) -> None:
        run, rival = outcome.run, outcome.against
        cells = [shown(outcome.q, ".2f"), f"{run.wall_seconds:.2f}", f"{run.cpu_seconds:.2f}"]
        cells += [f"{run.peak_megabytes:.0f}", shown(outcome.times_stock, ".1f")]
        if self.options.same_bytes_as:
            cells.append({True: "same", False: "DIFFER", None: "-"}[outcome.same_bytes])
        if rival:
            cells += [f"{rival.run.wall_seconds:.2f}", shown(rival.agreement.q, ".2f")]
            cells.append(f"{rival.ratio:.2f}")
        self.line(outcome.name, outcome.verdict, cells)

        notes = run.messages if self.options.stages and outcome.verdict != "failed" else []
        for note in notes + outcome.problems[:MOST_PROBLEM_LINES]:
            print("    " + printable(note), flush=True)


def print_summary(outcomes: list[Outcome], yardstick: float | None) -> None:
    total = summarise(outcomes)
    print(f"\n{total.passed} of {total.workunits} passed, in {total.wall_seconds:.1f} s.")
    if total.inconclusive_rate is not None:
        share = f"{total.inconclusive} of {total.compared} compared"
        print(f"Inconclusive rate: {100 * total.inconclusive_rate:.1f} % ({share}).")
    if any(outcome.times_stock for outcome in outcomes):
        print(f"'x stock' is estimated from a yardstick of {yardstick} ms, not run side by side.")


def to_json(options: Options, outcomes: list[Outcome], yardstick: float | None) -> str:
    report = {
        "version": JSON_VERSION,
        "host": {"system": platform.platform(), "cores": os.cpu_count()},
        "worker": str(options.worker),
        "backend": options.backend,
        "threads": options.threads,
        "settings": options.settings,
        "against": options.against and str(options.against),
        "yardstick_ms": yardstick,
        "summary": asdict(summarise(outcomes)),
        "workunits": [asdict(outcome) for outcome in outcomes],
    }
    return json.dumps(report, indent=2) + "\n"
