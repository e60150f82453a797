"""Searches the workunits one to a process, and then all in one."""

from __future__ import annotations

import filecmp
import shutil
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from starsieve_bench import ROOT
from starsieve_bench.cases import Case, find_cases
from starsieve_bench.measure import kept_path

from .figures import Figures, Timing, read_searches, seconds_in
from .hashes import check_hashes
from .programs import Programs
from .report import Report

TOGETHER = "workunits in one command"


def search_together(
    report: Report, worker: list[str | Path], cases: list[Case], alone: Path
) -> Timing | None:
    """`alone` has the result of each by itself."""
    # Numbered, since two folders may use the same name.
    folder = alone.with_name("together")
    folder.mkdir()
    for number, case in enumerate(cases):
        shutil.copyfile(case.workunit, folder / f"{number}.wu")
    step = report.check(TOGETHER, [*worker, folder, "-o", folder, "--stats"])
    if not step.passed:
        return None
    for number, case in enumerate(cases):
        if not filecmp.cmp(folder / f"{number}.result", kept_path(alone, case), shallow=False):
            report.fail(TOGETHER, f"{case.name} gives other bytes than it does alone")
    name = f"each of the {len(cases)}, in one command"
    parts = seconds_in(step.output.splitlines())
    return Timing(name, step.wall_seconds, step.cpu_seconds, parts).shared_among(len(cases))


def check_workunits(
    report: Report, programs: Programs, backend: list[str], args: Namespace, figures: Figures
) -> None:
    with tempfile.TemporaryDirectory(prefix="starsieve-gpu-check-") as folder:
        measured, alone = Path(folder, "bench.json"), Path(folder, "alone")
        bench: list[str | Path] = [sys.executable, ROOT / "scripts" / "bench", *backend]
        bench += ["--worker", programs.worker, "--validator", programs.validator]
        bench += ["--threads", "all", "--same-bytes-as", "cpu", "--stages", "--no-yardstick"]
        step = report.check(
            "workunits", [*bench, "--json", measured, "--keep", alone, "--", *args.paths]
        )
        figures.searches = read_searches(measured)
        if args.json and figures.searches:
            shutil.copyfile(measured, args.json)
        cases = find_cases(args.paths)
        check_hashes(report, cases, alone)
        if step.passed and len(cases) > 1:
            figures.together = search_together(report, [programs.worker, *backend], cases, alone)
