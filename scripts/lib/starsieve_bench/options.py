"""The command line."""

from __future__ import annotations

import argparse
import math
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import ROOT, UsageError

BACKENDS = ["auto", "cuda", "cpu", "exact"]

DESCRIPTION = """\
Runs workunits one after another, and prints for each the verdict and Q against its reference
(NAME.result beside NAME.wu), the time, the peak memory, and the speed as a multiple of SETI@home's
stock worker, for the workunits in bench/baseline.json."""

EPILOG = """\
The multiple of the stock worker is an estimate, by the yardstick of docs/performance.md. The
inconclusive rate is the share of the compared results that are not strongly similar to their
reference.

exit status: 0 every run and every check passed, 1 one did not, 2 the benchmark could not run

examples:
  scripts/bench testWUs
  scripts/bench --backend cpu --stages --repeat 3 PG0395.wu
  scripts/bench --backend cuda --threads all --same-bytes-as cpu --json report.json workunits/
  scripts/bench --against ./setiathome_8.00_x86_64-pc-linux-gnu PG0444.wu"""


@dataclass(frozen=True)
class Options:
    paths: list[Path]
    worker: Path
    validator: Path
    backend: str
    threads: int | None  # None leaves it to the worker
    device: int | None
    settings: list[str]
    repeat: int
    stages: bool
    same_bytes_as: str | None
    against: Path | None
    against_args: str
    yardstick: float | None
    no_yardstick: bool
    json: Path | None
    keep: Path | None


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def threads(text: str) -> int | None:
    return None if text == "all" else count(text)


def milliseconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=DESCRIPTION,
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FOLDER_OR_WORKUNIT")
    add("--worker", metavar="BINARY", help="the Starsieve worker (default: build/starsieve)")
    add("--validator", metavar="BINARY", help="default: starsieve-validate beside the worker")
    add("--backend", choices=BACKENDS, default="auto", help="default: auto")
    add("--threads", type=threads, default=1, metavar="N|all", help="default: 1")
    add("--device", type=int, metavar="N", help="which GPU")
    add(
        "--set",
        dest="settings",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="change an analysis setting; references and the stock times then do not apply",
    )
    add("--repeat", type=count, default=1, metavar="N", help="keep the fastest of N runs")
    add("--stages", action="store_true", help="show the time in each stage, and the candidates")
    add("--same-bytes-as", choices=BACKENDS, help="also require the very result of this back end")
    add("--against", metavar="BINARY", help="also run this worker, as the stock one is run")
    add("--against-args", default="", metavar="ARGS", help="as in --against-args='-device 0'")
    add("--yardstick", type=milliseconds, metavar="MS", help="a reading, instead of taking one")
    add("--no-yardstick", action="store_true", help="leave out the multiple of the stock worker")
    add("--json", type=Path, metavar="FILE", help="also write everything as JSON")
    add("--keep", type=Path, metavar="FOLDER", help="keep the results there")
    return parser


def find_program(flag: str, given: str | None, *usual: Path) -> Path:
    candidates = [given] if given else [*map(str, usual), usual[0].name]
    for candidate in candidates:
        found = shutil.which(os.path.abspath(candidate)) or shutil.which(candidate)
        if found:
            return Path(os.path.abspath(found))
    raise UsageError(f"cannot run {candidates[0]}: build it, or name the program with {flag}")


def parse_options() -> Options:
    args = make_parser().parse_args()
    if args.against and args.settings:
        raise UsageError("--set cannot be combined with --against: a stock worker lacks it")
    built = ROOT / "build"
    args.worker = find_program("--worker", args.worker, built / "starsieve")
    validators = [folder / "starsieve-validate" for folder in (args.worker.parent, built)]
    args.validator = find_program("--validator", args.validator, *validators)
    args.against = find_program("--against", args.against) if args.against else None
    if args.json and (args.json.is_dir() or not os.access(args.json.parent, os.W_OK)):
        raise UsageError(f"cannot write {args.json}")
    return Options(**vars(args))
