"""The checks, quickest first."""

from __future__ import annotations

import os
import platform
import re
import shutil
import time
from argparse import Namespace
from pathlib import Path

from .figures import Figures
from .programs import Programs
from .report import Report
from .workunits import check_workunits

SANITIZER_TOOLS = ["memcheck", "racecheck", "synccheck"]
CARD_FIELDS = "index,name,compute_cap,driver_version,memory.total,memory.free,compute_mode"


def with_toolkit() -> dict[str, str]:
    """The environment, with this host's toolkit in reach: the build may have seen another."""
    homes = [os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), "/usr/local/cuda"]
    toolkits = [Path(home) for home in homes if home]
    if nvcc := shutil.which("nvcc"):
        toolkits.insert(0, Path(nvcc).resolve().parents[1])
    environment = dict(os.environ)
    libraries = [top / name for top in toolkits for name in ("lib64", "lib")]
    for variable, folders in {
        "PATH": [top / "bin" for top in toolkits],
        "LD_LIBRARY_PATH": [folder for folder in libraries if any(folder.glob("libcufft.so*"))],
    }.items():
        entries = [environment.get(variable, ""), *map(str, folders)]
        environment[variable] = os.pathsep.join(filter(None, entries))
    return environment


def describe_host(report: Report, programs: Programs) -> list[str]:
    """Returns the lines that the tables have to go with."""
    lines = [f"Starsieve GPU check, {time.strftime('%Y-%m-%d %H:%M UTC', time.gmtime())}"]
    if programs.emulated:
        lines.append("EMULATED: no GPU took part, and the times say nothing about one.")
    lines.append(f"{platform.platform()}, {os.cpu_count()} cores")
    for line in lines:
        report.say(line)
    report.heading("host")
    if not programs.emulated:
        report.run(["nvidia-smi", f"--query-gpu={CARD_FIELDS}", "--format=csv"])
    for flag in ("--version", "--list-devices"):
        lines += filter(
            None, map(str.strip, report.run([programs.worker, flag]).output.split("\n"))
        )
    return lines


def check_kernels(report: Report, programs: Programs, device: int | None) -> None:
    command: list[str | Path] = [programs.kernel_tests, "--gtest_brief=1"]
    if device is not None:  # the tests take the first card that they see
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        card = visible.split(",")[device : device + 1] if visible else [str(device)]
        command = ["env", f"CUDA_VISIBLE_DEVICES={''.join(card)}", *command]
    step = report.check("kernel tests", command, cwd=programs.kernel_tests.parent)
    if step.passed and (count := re.search(r"\[  PASSED  \] (\d+ tests?)", step.output)):
        report.verdicts["kernel tests"] = f"passed, {count[1]}"


def check_with_sanitizer(report: Report, self_test: list[str | Path]) -> None:
    sanitizer = shutil.which("compute-sanitizer", path=report.environment["PATH"])
    if not sanitizer:
        report.skip("compute-sanitizer", "it is not installed")
        return
    for tool in SANITIZER_TOOLS:
        name = f"compute-sanitizer {tool}"
        step = report.check(name, [sanitizer, "--tool", tool, "--error-exitcode", "1", *self_test])
        if not step.passed and "Device not supported" in step.output:
            report.skip(name, "it does not support this card or driver")


def run_checks(report: Report, programs: Programs, args: Namespace, figures: Figures) -> None:
    figures.host = describe_host(report, programs)
    backend = ["--backend", "cuda"] + ([] if args.device is None else [f"--device={args.device}"])
    self_test: list[str | Path] = [programs.worker, "--self-test", *backend]
    step = report.check("self-test", self_test)
    if not step.passed and "Self-test of" not in step.output:
        report.skip("all else", "the GPU cannot be used; see docs/gpu-troubleshooting.md")
        return

    check_kernels(report, programs, args.device)
    check_workunits(report, programs, backend, args, figures)
    if args.no_sanitizer or programs.emulated:
        report.skip("compute-sanitizer", "--no-sanitizer" if args.no_sanitizer else "emulated")
    else:
        check_with_sanitizer(report, self_test)
