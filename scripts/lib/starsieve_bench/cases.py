"""Workunits to run, and their reference results."""

from __future__ import annotations

import gzip
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from . import UsageError


@dataclass(frozen=True)
class Case:
    name: str
    workunit: Path
    reference: Path | None


def unpacked(path: Path) -> bytes:
    contents = path.read_bytes()
    try:
        return gzip.decompress(contents) if contents.startswith(b"\x1f\x8b") else contents
    except Exception:  # whatever the damage, the worker is the one to name it
        return contents


def stem(workunit: Path) -> str:
    return workunit.name.removesuffix(".gz").removesuffix(".wu")


def reference_of(workunit: Path) -> Path | None:
    paths = (workunit.with_name(stem(workunit) + end) for end in (".result", ".result.gz"))
    return next((path for path in paths if path.is_file()), None)


def workunits_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise UsageError(f"{path}: no such file or folder")
    found = sorted([*path.rglob("*.wu"), *path.rglob("*.wu.gz")])
    if not found:
        raise UsageError(f"{path} holds no *.wu or *.wu.gz")
    return found


def find_cases(paths: list[Path]) -> list[Case]:
    """Each is named by its file, with its folder where that alone would not tell two apart."""
    workunits = list(dict.fromkeys(wu.absolute() for path in paths for wu in workunits_at(path)))
    uses = Counter(map(stem, workunits))
    return [
        Case(
            f"{wu.parent.name}/{stem(wu)}" if uses[stem(wu)] > 1 else stem(wu), wu, reference_of(wu)
        )
        for wu in workunits
    ]
