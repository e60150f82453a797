"""How long SETI@home's stock worker would take on this machine."""

from __future__ import annotations

import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from . import ROOT
from .cases import Case, unpacked
from .options import Options

BASELINE = ROOT / "bench" / "baseline.json"
READINGS = 3


def recorded_yardsticks(cases: list[Case]) -> dict[Case, float]:
    """Workunits are known by their contents: cut-down copies often keep the name."""
    if not BASELINE.is_file():
        return {}
    entries = json.loads(BASELINE.read_text(encoding="utf-8"))["workunits"]
    known = {entry["sha256"]: entry["yardsticks"] for entry in entries}
    digests = {case: hashlib.sha256(unpacked(case.workunit)).hexdigest() for case in cases}
    return {case: known[digest] for case, digest in digests.items() if digest in known}


def read_yardstick() -> float | None:
    """Milliseconds, the lowest of a few readings."""
    print("Reading the yardstick...", file=sys.stderr)
    compiler = shlex.split(os.environ.get("CXX", "g++"))
    with tempfile.TemporaryDirectory(prefix="starsieve-yardstick-") as folder:
        program = str(Path(folder, "yardstick"))
        source = str(ROOT / "bench" / "yardstick.cpp")
        try:
            build = [*compiler, "-O2", source, "-lfftw3f", "-o", program]
            subprocess.run(build, capture_output=True, check=True)
            return min(float(subprocess.check_output([program])) for _ in range(READINGS))
        except (OSError, subprocess.CalledProcessError):
            print(
                "No comparison with the stock worker: the yardstick needs g++ and libfftw3-dev."
                " Install them, or give a reading with --yardstick.",
                file=sys.stderr,
            )
            return None


def estimate_stock(options: Options, cases: list[Case]) -> tuple[float | None, dict[Case, float]]:
    """The yardstick's reading, and the seconds for each case that the baseline has."""
    recorded = {} if options.settings or options.no_yardstick else recorded_yardsticks(cases)
    reading = options.yardstick or (read_yardstick() if recorded else None)
    if reading is None:
        return None, {}
    return reading, {case: units * reading / 1000 for case, units in recorded.items()}
