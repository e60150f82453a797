"""Runs the commands of docs/tutorial.md as they stand."""

import csv
import os
import re
import subprocess

import pytest
from programs import BUILD, ROOT


def test_the_tutorial_ends_with_the_injected_tone_at_the_top(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    environment = os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", "-euc", "".join(blocks)], cwd=tmp_path, env=environment, check=True)

    with open(tmp_path / "signals.csv", newline="") as table:
        signals = [row for row in csv.DictReader(table) if row["best"] == "0"]
    top = max(signals, key=lambda row: float(row["strength"]))
    assert (top["group"], top["likely_interference"]) == ("1", "0")
    assert float(top["freq_hz"]) == pytest.approx(1_420_409_300, abs=0.5)
    assert float(top["chirp_rate_hz_per_s"]) == pytest.approx(-1.5, abs=0.05)
    assert top["time_utc"].startswith("2026-03-01T21:30:0")
    assert top["workunit"] in (tmp_path / "report.html").read_text()
