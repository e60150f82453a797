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

    with open(tmp_path / "found/sources.csv", newline="") as table:
        tone, *others = csv.DictReader(table)
    assert tone["verdict"] == "candidate"
    assert float(tone["freq_hz"]) == pytest.approx(1_420_409_300, abs=0.5)
    assert float(tone["drift_hz_per_s"]) == pytest.approx(-1.5, abs=0.02)
    assert [row["reason"] for row in others] == 2 * ["also in the off recording"]
    assert tone["reason"] in (ROOT / "docs/tutorial.md").read_text()

    with open(tmp_path / "again/sources.csv", newline="") as table:
        again = {round(float(row["freq_hz"])) for row in csv.DictReader(table)}
    assert again == {1_420_409_300, 1_420_408_800}
