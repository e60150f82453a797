"""Runs commands, and copies what they print to the terminal and to the report."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from starsieve_bench.report import printable


@dataclass(frozen=True)
class Step:
    passed: bool
    output: str
    wall_seconds: float
    cpu_seconds: float


def cpu_seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


class Report:
    """Each line is written at once, so that a host that hangs still leaves a report."""

    def __init__(self, file: TextIO, environment: Mapping[str, str], step_seconds: float) -> None:
        self.file = file
        self.environment = environment
        self.step_seconds = step_seconds
        self.verdicts: dict[str, str] = {}

    def say(self, line: str = "") -> None:
        for out in (self.file, None):
            print(printable(line.expandtabs()), file=out, flush=True)

    def run(self, command: Sequence[str | Path], cwd: Path | None = None) -> Step:
        self.say(f"$ {shlex.join(map(str, command))}")
        start, cpu_before = time.monotonic(), cpu_seconds_of_children()
        try:
            status, output = self.follow(command, cwd)
        except OSError as error:
            status, output = 127, f"cannot run it: {error.strerror}"
            self.say(output)
        seconds = time.monotonic() - start
        stopped = ", stopped by --timeout" if seconds >= self.step_seconds else ""
        self.say(f"[status {status}, {seconds:.1f} s{stopped}]")
        return Step(status == 0, output, seconds, cpu_seconds_of_children() - cpu_before)

    def follow(self, command: Sequence[str | Path], cwd: Path | None) -> tuple[int, str]:
        with subprocess.Popen(
            command,
            cwd=cwd,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            start_new_session=True,
        ) as child:

            def stop() -> None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)

            timer = threading.Timer(self.step_seconds, stop)
            timer.start()
            lines = []
            try:
                for line in child.stdout or []:
                    lines.append(line)
                    self.say(line.rstrip())
                return child.wait(), "".join(lines)
            finally:
                timer.cancel()
                if child.poll() is None:
                    stop()

    def heading(self, title: str) -> None:
        self.say()
        self.say(f"== {title} ==")

    def check(self, name: str, command: Sequence[str | Path], cwd: Path | None = None) -> Step:
        self.heading(name)
        self.verdicts[name] = "FAILED"  # until it is seen to end
        step = self.run(command, cwd)
        if step.passed:
            self.verdicts[name] = "passed"
        return step

    def fail(self, name: str, reason: str) -> None:
        self.say(reason)
        self.verdicts[name] = "FAILED"

    def skip(self, name: str, reason: str) -> None:
        self.verdicts[name] = f"skipped: {reason}"

    def summarise(self) -> bool:
        self.heading("summary")
        for name, verdict in self.verdicts.items():
            self.say(f"{name:<30}{verdict}")
        return "FAILED" not in self.verdicts.values()
