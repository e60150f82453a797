"""Runs the Python of the docs as it stands, on tables that the programs have just written."""

import re

import pytest
from programs import ROOT, TEST_WUS, run
from survey_inputs import Tone, survey, write_results

BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_the_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("starsieve-report", TEST_WUS / "five_kinds.result", "-o", "all.csv", "-o", "all.json")
    survey(tmp_path / "found", "--results", write_results(tmp_path / "sky", [Tone(1000, 1)]))
    names = {}
    for block in BLOCK.findall(page.read_text()):
        exec(block, names)
    if page.name == "report.md":
        assert list(names["times"].jd) == pytest.approx(list(names["signals"]["time_jd"]), abs=1e-8)
    if page.name == "survey.md":
        assert list(names["candidates"]["freq_hz"]) == [1_420_001_000]
