"""Runs a program, and measures what it used."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    status: int  # negative: the signal that ended it
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float  # never less than this script's own, which the child starts from
    messages: list[str]  # its stderr


def run_measured(command: Sequence[str | Path], folder: Path) -> Run:
    with tempfile.TemporaryFile() as log:
        start = time.monotonic()
        with subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log
        ) as child:
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        wall = time.monotonic() - start
        log.seek(0)
        return Run(
            status=child.returncode,
            wall_seconds=round(wall, 4),
            cpu_seconds=round(usage.ru_utime + usage.ru_stime, 4),
            peak_megabytes=round(usage.ru_maxrss * 1024 / 1e6, 1),
            messages=log.read().decode(errors="replace").splitlines(),
        )
