"""Makes a folder that runs the checks on a host where nothing can be installed."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from starsieve_bench import ROOT, UsageError
from starsieve_bench.cases import find_cases

from .hashes import carry_hash
from .programs import PACKED_CASES, PACKED_PROGRAMS, Programs

MOST_BYTES = 60_000_000
# testWUs is there for the kernel tests, which look for it beside the programs' folder.
CARRIED = [
    "LICENSE",
    "docs/gpu-troubleshooting.md",
    "scripts/bench",
    "scripts/gpu-check",
    "scripts/lib/starsieve_bench",
    "scripts/lib/starsieve_gpu_check",
    "testWUs",
]
# The parts of glibc work only with the loader that they came with.
HOST_LIBRARY = re.compile(r"lib(c|m|dl|rt|pthread|mvec)\.so")


def tool(*command: str | Path) -> str:
    if not shutil.which(str(command[0])):
        raise UsageError(f"--pack needs {command[0]}, which scripts/build installs")
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise UsageError(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copyfile(source, target)
        target.chmod(source.stat().st_mode | 0o644)


def add_program(program: Path, folder: Path) -> None:
    copied = folder / program.name
    copy(program, copied)
    tool("strip", "--strip-debug", copied)
    tool("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", copied)
    for name, path in re.findall(r"(\S+) => (/.*) \(0x", tool("ldd", program)):
        if not HOST_LIBRARY.match(name):
            copy(Path(path), folder / name)


def add_cases(paths: list[Path], folder: Path) -> None:
    for case in find_cases(paths):
        place = (folder / case.name).parent
        if (place / case.workunit.name).exists():
            raise UsageError(f"two workunits would both be packed as {case.name}")
        for file in filter(None, (case.workunit, case.reference)):
            copy(file, place / file.name)
        carry_hash(case, place)


def pack(programs: Programs, paths: list[Path], target: Path) -> int:
    """Returns the folder's size in bytes. It appears whole or not at all."""
    if target.exists():
        raise UsageError(f"{target} is there already; remove it, or name another folder")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".gpu-check-", dir=target.parent) as drafts:
        draft = Path(drafts, "folder")
        add_cases(paths, draft / PACKED_CASES)
        for name in CARRIED:
            copy(ROOT / name, draft / name)
        for program in programs.paths():
            add_program(program, draft / PACKED_PROGRAMS)
        size = sum(file.stat().st_size for file in draft.rglob("*") if file.is_file())
        if size >= MOST_BYTES:
            raise UsageError(
                f"the folder would take {size / 1e6:.0f} MB, and has to stay under"
                f" {MOST_BYTES / 1e6:.0f}: give fewer workunits, or gzip them, or embed fewer"
                " targets with --with-cuda-arch"
            )
        draft.rename(target)
    return size
