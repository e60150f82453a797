"""Runs the programs of scripts/cross: Windows' under Wine, and arm64's under qemu-user."""

import contextlib
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from programs import BUILD, ROOT, run


@dataclass
class Host:
    name: str
    build: Path
    emulator: tuple = ()
    suffix: str = ""
    environment: dict = field(default_factory=lambda: dict(os.environ))

    def require(self):
        if not (self.build / f"starsieve{self.suffix}").exists():
            pytest.skip(f"run scripts/cross {self.name} first")

    def command(self, program, *args):
        return [*self.emulator, self.build / f"{program}{self.suffix}", *map(str, args)]

    def run(self, program, *args, **options):
        return run(*self.command(program, *args), env=self.environment, **options)

    def start(self, program, *args, **options):
        return subprocess.Popen(self.command(program, *args), env=self.environment, **options)

    def bundle(self):
        return max(self.build.glob("starsieve-*-*-*/"), key=lambda path: path.stat().st_mtime)


NATIVE = Host("native", BUILD)
ARM64 = Host(
    "arm64", ROOT / "build-arm64", ("/usr/bin/qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
)
WINDOWS = Host("windows", ROOT / "build-windows", ("/usr/bin/wine",), ".exe")
WINDOWS.environment |= {
    "WINEPREFIX": str(WINDOWS.build / f"wine{os.environ.get('PYTEST_XDIST_WORKER', '')}"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",  # it would offer to download these
    "LC_ALL": "C.UTF-8",
}


@contextlib.contextmanager
def wine_server():
    """Started apart, since its processes would hold the pipes of the first test open."""

    def call(*command):
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(command, env=WINDOWS.environment, check=False, **silent)

    Path(WINDOWS.environment["WINEPREFIX"]).mkdir(exist_ok=True)
    call("wineserver", "--persistent")
    call("wineboot")
    try:
        yield
    finally:
        call("wineserver", "--kill")
