"""The hashes that a folder of workunits records for Starsieve's results, as testWUs does."""

from __future__ import annotations

import hashlib
from pathlib import Path

from starsieve_bench.cases import Case, stem
from starsieve_bench.measure import kept_path

from .report import Report

SUMS = "SHA256SUMS"
CHECK = "recorded hashes"


def line_ending(case: Case) -> str:
    # A bare NAME.result would be the reference beside the workunit, whose bytes are not ours.
    return f"  results/{stem(case.workunit)}.result"


def recorded_hash(case: Case) -> str | None:
    sums = case.workunit.with_name(SUMS)
    lines = sums.read_text("utf-8", "surrogateescape").splitlines() if sums.is_file() else []
    return next((line[:64] for line in lines if line[64:] == line_ending(case)), None)


def carry_hash(case: Case, folder: Path) -> None:
    """For a copy of the workunit in `folder`."""
    if digest := recorded_hash(case):
        with (folder / SUMS).open("a", encoding="utf-8", errors="surrogateescape") as sums:
            sums.write(f"{digest}{line_ending(case)}\n")


def check_hashes(report: Report, cases: list[Case], results: Path) -> None:
    recorded = {case: digest for case in cases if (digest := recorded_hash(case))}
    if not recorded:
        return
    report.heading(CHECK)
    report.verdicts[CHECK] = f"passed, {len(recorded)} of {len(recorded)}"
    for case, digest in recorded.items():
        result = kept_path(results, case)
        if not result.is_file():
            report.fail(CHECK, f"{case.name} has no result")
        elif hashlib.sha256(result.read_bytes()).hexdigest() != digest:
            report.fail(CHECK, f"{case.name} gives other bytes than {SUMS} records")
        else:
            report.say(f"{case.name} gives the bytes that {SUMS} records")
