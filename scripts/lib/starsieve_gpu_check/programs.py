"""The programs under test, from a build or from a packed folder."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass
from pathlib import Path

from starsieve_bench import ROOT, UsageError

PACKED_PROGRAMS = "bin"
PACKED_CASES = "cases"


@dataclass(frozen=True)
class Programs:
    worker: Path
    kernel_tests: Path
    validator: Path
    emulated: bool

    def paths(self) -> list[Path]:
        return [self.worker, self.kernel_tests, self.validator]


def is_packed() -> bool:
    return not (ROOT / "configure.ac").exists()


def build(*command: str | Path) -> None:
    if subprocess.run(command, check=False).returncode != 0:
        raise UsageError("the build failed; its own messages are above")


def find_programs(folder: Path | None, emulated: bool) -> Programs:
    """Builds what is missing, unless the folder is a packed one."""
    if is_packed():
        folder = folder or ROOT / PACKED_PROGRAMS
        emulated = emulated or (folder / "starsieve-emulated").exists()
    elif folder is None:
        build(ROOT / "scripts" / "build")
    folder = (folder or ROOT / "build").resolve()
    worker, tests = ("starsieve-emulated", "cuda_test") if emulated else ("starsieve", "gpu_test")
    programs = Programs(folder / worker, folder / tests, folder / "starsieve-validate", emulated)

    config = folder / "config.h"
    if config.is_file() and "#define HAVE_CUDA 1" not in config.read_text(encoding="utf-8"):
        raise UsageError(f"{folder} was built without CUDA; see docs/gpu-troubleshooting.md")
    # `make` and `make check` leave gpu_test alone, so one that is there may be out of date.
    if config.is_file() and not (emulated and all(path.exists() for path in programs.paths())):
        build("make", "--silent", "-C", folder, *(path.name for path in programs.paths()))
    for path in programs.paths():
        if not path.is_file():
            raise UsageError(f"there is no {path}")
    return programs
