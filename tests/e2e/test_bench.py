"""scripts/bench."""

import gzip
import json
import shutil
import subprocess
import sys

import pytest
from programs import BUILD, ROOT, TEST_WUS

TINY = TEST_WUS / "tiny.wu"


def bench(folder, *args, status=0, root=ROOT):
    report = folder / "report.json"
    command = [sys.executable, "-S", root / "scripts/bench", "--worker", BUILD / "starsieve"]
    command += ["--backend", "cpu", "--json", report, *args]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == status, (done.stdout, done.stderr)
    return done.stdout + done.stderr, json.loads(report.read_text()) if report.exists() else None


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_every_check_on_a_good_case(tmp_path):
    checks = ["--stages", "--same-bytes-as", "exact", "--against", BUILD / "starsieve"]
    text, report = bench(tmp_path, TINY, *checks, "--repeat", "2", "--keep", tmp_path / "kept")
    (row,) = report["workunits"]
    assert (row["verdict"], row["same_bytes"], row["times_stock"]) == (
        "strongly similar",
        True,
        None,
    )
    assert row["q"] > 99 and row["against"]["agreement"]["q"] == 100
    assert row["run"]["peak_megabytes"] > 1
    assert "judged:" in text and "Inconclusive rate: 0.0 %" in text
    assert (tmp_path / "kept/tiny.result").exists()


def test_a_folder_with_each_way_to_fail(tmp_path):
    reference = TINY.with_suffix(".result").read_text()
    (tmp_path / "agrees.wu.gz").write_bytes(gzip.compress(TINY.read_bytes()))
    (tmp_path / "agrees.result").write_text(reference)
    (tmp_path / "broken.wu").write_text("nonsense")
    shutil.copy(TINY, tmp_path / "new.wu")
    shutil.copy(TINY, tmp_path / "weak.wu")
    before, _, rest = reference.partition("<spike>")
    (tmp_path / "weak.result").write_text(before + rest.partition("</spike>")[2])
    _, report = bench(tmp_path, tmp_path, status=1)
    verdicts = [row["verdict"] for row in report["workunits"]]
    assert verdicts == ["strongly similar", "failed", "no reference", "weakly similar"]
    assert report["summary"]["inconclusive_rate"] == 0.5
    assert "reference" in bench(tmp_path, tmp_path, "--keep", tmp_path, status=2)[0]


def test_other_bytes_and_a_rival_without_a_result_fail(tmp_path):
    wrapper = f'"{BUILD}/starsieve" "$@" && case "$*" in *exact*) echo >>"$3" ;; esac'
    programs = ["--worker", script(tmp_path / "worker", wrapper)]
    programs += ["--validator", BUILD / "starsieve-validate"]
    programs += ["--against", script(tmp_path / "rival", "exit 0")]
    text, _ = bench(tmp_path, TINY, *programs, "--same-bytes-as", "exact", status=1)
    assert "exact gives other bytes" in text and "rival gave no result" in text


def test_the_ratio_to_the_stock_worker(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts", copy_function=shutil.copyfile)
    (tmp_path / "bench").mkdir()
    digest = subprocess.check_output(["sha256sum", TINY], text=True).split()[0]
    baseline = {"workunits": [{"sha256": digest, "yardsticks": 50_000}]}
    (tmp_path / "bench/baseline.json").write_text(json.dumps(baseline))
    text, report = bench(tmp_path, TINY, "--yardstick", "4", root=tmp_path)
    (row,) = report["workunits"]
    assert row["times_stock"] == pytest.approx(200 / row["run"]["cpu_seconds"], rel=1e-3)
    assert "estimated" in text
