"""Runs one workunit, and makes every check that the options ask for."""

from __future__ import annotations

import filecmp
import shlex
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .cases import Case, unpacked
from .options import Options
from .process import Run, run_measured
from .validate import STRONG, Agreement, validate


@dataclass(frozen=True)
class Rival:
    run: Run
    agreement: Agreement  # of its result with ours
    ratio: float  # its seconds over ours


@dataclass
class Outcome:
    name: str
    workunit: str
    run: Run
    verdict: str = "no reference"  # or "failed", or the validator's
    q: float | None = None
    same_bytes: bool | None = None
    times_stock: float | None = None
    against: Rival | None = None
    problems: list[str] = field(default_factory=list)  # empty if every check passed


def kept_path(folder: Path, case: Case) -> Path:
    return folder / f"{case.name}.result"


def failure(who: str, run: Run) -> list[str]:
    how = f"signal {-run.status}" if run.status < 0 else f"status {run.status}"
    return [f"{who} gave no result, and ended with {how}", *run.messages]


def search(options: Options, case: Case, backend: str, threads: int | None, result: Path) -> Run:
    command: list[str | Path] = [options.worker, case.workunit, "-o", result]
    command += ["--backend", backend, "--stats"]
    command += ["--threads", str(threads)] if threads else []
    command += ["--device", str(options.device)] if options.device is not None else []
    for setting in options.settings:
        command += ["--set", setting]
    return run_measured(command, result.parent)


def timed_by_cpu(options: Options, run: Run) -> bool:
    """CPU time is steadier, but says nothing of a GPU or of what threads gain."""
    on_gpu = any(line.startswith("backends: cuda") for line in run.messages)
    return options.threads == 1 and options.backend != "cuda" and not on_gpu


def seconds(run: Run, by_cpu: bool) -> float:
    return max(run.cpu_seconds if by_cpu else run.wall_seconds, 1e-4)


def check_same_bytes(options: Options, case: Case, result: Path, outcome: Outcome) -> None:
    assert options.same_bytes_as
    other = result.with_name("other.result")
    run = search(options, case, options.same_bytes_as, None, other)
    outcome.same_bytes = other.is_file() and filecmp.cmp(result, other, shallow=False)
    if run.status != 0:
        outcome.problems += failure(f"--backend {options.same_bytes_as}", run)
    elif not outcome.same_bytes:
        outcome.problems.append(f"--backend {options.same_bytes_as} gives other bytes")


def run_rival(options: Options, case: Case, result: Path, outcome: Outcome) -> None:
    assert options.against
    runs = []
    for attempt in range(options.repeat):
        slot = result.with_name(f"slot{attempt}")
        slot.mkdir()
        (slot / "work_unit.sah").write_bytes(unpacked(case.workunit))
        runs.append(run_measured([options.against, *shlex.split(options.against_args)], slot))
        if runs[-1].status != 0 or not (slot / "result.sah").is_file():
            outcome.problems += failure(options.against.name, runs[-1])
            return
    agreement = validate(options.validator, slot / "result.sah", result)
    if agreement.verdict != STRONG:
        outcome.problems += [
            f"against {options.against.name}: {agreement.verdict}",
            *agreement.details,
        ]
    # The other worker may be using a GPU or several threads, so the clock decides.
    fastest = min(runs, key=lambda run: run.wall_seconds)
    ratio = seconds(fastest, False) / seconds(outcome.run, False)
    outcome.against = Rival(fastest, agreement, round(ratio, 2))


def fastest_search(options: Options, case: Case, result: Path) -> Outcome:
    outcome = Outcome(
        case.name,
        str(case.workunit),
        search(options, case, options.backend, options.threads, result),
    )
    by_cpu = timed_by_cpu(options, outcome.run)
    for attempt in range(1, options.repeat):
        if outcome.run.status != 0 or not result.is_file():
            break
        again = result.with_name(f"{attempt}.result")
        run = search(options, case, options.backend, options.threads, again)
        if run.status != 0 or seconds(run, by_cpu) < seconds(outcome.run, by_cpu):
            outcome.run = run
        if run.status == 0 and not filecmp.cmp(result, again, shallow=False):
            outcome.problems.append(f"run {attempt + 1} gives other bytes than the first")
    return outcome


def measure(options: Options, case: Case, stock_seconds: float | None) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="starsieve-bench-") as folder:
        result = Path(folder, "ours.result")
        outcome = fastest_search(options, case, result)
        if outcome.run.status != 0 or not result.is_file():
            outcome.verdict = "failed"
            outcome.problems += failure(options.worker.name, outcome.run)
            return outcome

        if case.reference and not options.settings:
            agreement = validate(options.validator, case.reference, result)
            outcome.verdict, outcome.q = agreement.verdict, agreement.q
            if agreement.verdict != STRONG:
                outcome.problems += [
                    f"against the reference: {outcome.verdict}",
                    *agreement.details,
                ]
        if stock_seconds:
            ours = seconds(outcome.run, timed_by_cpu(options, outcome.run))
            outcome.times_stock = round(stock_seconds / ours, 2)
        if options.same_bytes_as:
            check_same_bytes(options, case, result, outcome)
        if options.against:
            run_rival(options, case, result, outcome)
        if options.keep:
            kept = kept_path(options.keep, case)
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(result, kept)
        return outcome
