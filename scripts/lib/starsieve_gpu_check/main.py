"""The command line, and the exit status."""

import argparse
import signal
import sys
from pathlib import Path

from starsieve_bench import ROOT, UsageError
from starsieve_bench.cases import find_cases
from starsieve_bench.options import count

from .checks import run_checks, with_toolkit
from .figures import Figures
from .pack import pack
from .programs import PACKED_CASES, find_programs, is_packed
from .report import Report
from .tables import tables

DESCRIPTION = """\
Checks a GPU: the self-test, the kernel tests, each workunit against its reference (NAME.result
beside NAME.wu), the CPU's very bytes and its hash (results/NAME.result in a SHA256SUMS beside it),
all of them in one command, and compute-sanitizer if it is installed. Everything goes into one
report, which is the file to send back. It ends with tables of the verdicts, the wall seconds and
the card's time in each stage."""

EPILOG = """\
A packed folder needs an NVIDIA driver, the cuFFT of the same major CUDA version as the build,
Python 3.9, and a glibc as new as the packing machine's. It installs and builds nothing.

exit status: 0 every check passed, 1 one did not, 2 the checks could not run

examples:
  scripts/gpu-check
  scripts/gpu-check --device 1 --json times.json testWUs ~/workunits
  scripts/gpu-check --pack kit ~/workunits     then, on the other host: kit/scripts/gpu-check"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/gpu-check", None, DESCRIPTION, EPILOG, [], argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        type=Path,
        default=[ROOT / (PACKED_CASES if is_packed() else "testWUs")],
        metavar="FOLDER_OR_WORKUNIT",
        help="default: testWUs, or in a packed folder the workunits that were packed",
    )
    add(
        "-o",
        "--report",
        type=Path,
        default=Path("gpu-check-report.txt"),
        metavar="FILE",
        help="default: %(default)s",
    )
    add("--json", type=Path, metavar="FILE", help="also write the workunits' figures as JSON")
    add("--device", type=int, metavar="N", help="which GPU, as --list-devices numbers them")
    add("--no-sanitizer", action="store_true", help="leave out compute-sanitizer")
    add(
        "--timeout",
        type=count,
        default=7200,
        metavar="SECONDS",
        help="fail a check that takes longer (default: %(default)s)",
    )
    add("--build", type=Path, metavar="FOLDER", help="a build to use (default: run scripts/build)")
    add(
        "--emulated", action="store_true", help="check the emulated worker; slow on large workunits"
    )
    add("--pack", type=Path, metavar="FOLDER", help="check nothing, but make a folder that can")
    return parser.parse_args()


def carry_out(args: argparse.Namespace) -> bool:
    find_cases(args.paths)  # a wrong name is better found before the build than after
    programs = find_programs(args.build, args.emulated)
    if args.pack:
        size = pack(programs, args.paths, args.pack)
        print(f"Packed {size / 1e6:.1f} MB. On the other host, run {args.pack}/scripts/gpu-check")
        return True
    with args.report.open("w", encoding="utf-8") as file:
        report = Report(file, with_toolkit(), args.timeout)
        figures = Figures()
        try:
            run_checks(report, programs, args, figures)
        except KeyboardInterrupt:
            report.verdicts["running to the end"] = "FAILED"
            raise
        finally:
            report.heading("tables")
            for line in tables(figures, report.verdicts):
                report.say(line)
            passed = report.summarise()
            print(f"\nThe report is in {args.report}")
    return passed


def main() -> int:
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        passed = carry_out(parse_arguments())
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except (OSError, UsageError) as error:
        print(f"scripts/gpu-check: {error}", file=sys.stderr)
        return 2
    return 0 if passed else 1
