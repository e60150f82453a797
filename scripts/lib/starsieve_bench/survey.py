"""Surveys simulated recordings on one thread, and prints what each took."""

from __future__ import annotations

import argparse
import contextlib
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from . import ROOT
from .process import Run, run_measured

STRETCH = 2**20 / 9765.625  # s


@dataclass(frozen=True)
class Case:
    rate: float
    stretches: int = 1
    flags: str = ""
    tones: int = 0  # of snr 10 to 100,000; every other one drifts


CASES = {
    "wide": Case(2.4e6),
    "deep": Case(2.4e6, flags="--depth deep --band 1420.1M:1420.12M"),
    "noise": Case(48e3),
    "interference": Case(48e3, tones=240),
    "short": Case(24e3, 6, "--max-drift 1", tones=4),
    "long": Case(24e3, 36, "--max-drift 1", tones=4),
}


def simulate(programs: Path, case: Case, folder: Path) -> None:
    chance = random.Random(1)
    seconds = case.stretches * STRETCH
    flags = f"-o sky --sample-rate {case.rate} --frequency 1420M --seconds {seconds} --seed 1"
    for number in range(case.tones):
        offset = chance.uniform(-0.45, 0.45) * case.rate
        drift = number % 2 * chance.uniform(-0.04, 0.04) * case.rate / seconds
        flags += f" --tone offset={offset},drift={drift},snr={10 ** chance.uniform(1, 5)}"
    command = [str(programs / "starsieve-wu"), "simulate", *flags.split()]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def scratch_bytes(output: Path) -> int:
    """Of the files that this script's children have open there. Scratch files have no name."""
    total = 0
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # they may end meanwhile
        for children in Path("/proc/self/task").glob("*/children"):
            for child in children.read_text().split():
                for link in Path(f"/proc/{child}/fd").iterdir():
                    if Path(os.readlink(link)).is_relative_to(output):
                        total += 512 * link.stat().st_blocks
    return total


def survey(programs: Path, case: Case, folder: Path) -> tuple[Run, int]:
    """Also returns the most scratch space that it was seen to use."""
    flags = f"sky.sigmf-meta -o found --backend cpu --threads 1 {case.flags}"
    scratch = 0
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run_measured, [programs / "starsieve-survey", *flags.split()], folder)
        while wait([running], timeout=0.2).not_done:
            scratch = max(scratch, scratch_bytes(folder / "found"))
    return running.result(), scratch


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench-survey", description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES, help="default: all")
    parser.add_argument("--programs", type=Path, default=ROOT / "build", help="default: build/")
    options = parser.parse_args()
    programs = options.programs.resolve()
    if not all((programs / name).exists() for name in ("starsieve-survey", "starsieve-wu")):
        parser.error(f"the programs are not in {programs}: run scripts/build")

    print("case             kHz  seconds    CPU s  over length  memory MB  scratch MB  sources")
    for name in options.cases:
        case = CASES[name]
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary).resolve()
            simulate(programs, case, folder)
            run, scratch = survey(programs, case, folder)
            if run.status != 0:
                sys.exit("\n".join([f"{name}: the survey ended with {run.status}", *run.messages]))
            sources = len((folder / "found/sources.csv").read_text().splitlines()) - 1
        seconds = case.stretches * STRETCH
        print(
            f"{name:13} {case.rate / 1e3:6.0f} {seconds:8.0f} {run.cpu_seconds:8.1f} "
            f"{run.cpu_seconds / seconds:12.3f} {run.peak_megabytes:10.0f} {scratch / 1e6:11.0f} "
            f"{sources:8}",
            flush=True,
        )
