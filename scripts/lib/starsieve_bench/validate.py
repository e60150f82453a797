"""Asks starsieve-validate whether two results agree."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

STRONG = "strongly similar"
VERDICTS = {0: STRONG, 1: "weakly similar", 2: "different"}


@dataclass(frozen=True)
class Agreement:
    verdict: str
    q: float | None  # per cent; only if strongly similar
    details: list[str]  # only if not


def validate(validator: Path, expected: Path, actual: Path) -> Agreement:
    done = subprocess.run(
        [validator, expected, actual], capture_output=True, text=True, errors="replace", check=False
    )
    q = re.search(r"^Result.*Q= *([\d.]+)%", done.stdout, re.MULTILINE)
    if done.returncode == 0 and q:
        return Agreement(STRONG, float(q[1]), [])
    verdict = VERDICTS.get(done.returncode or -1, "unusable")
    return Agreement(verdict, None, (done.stdout + done.stderr).splitlines())
