"""What users stored with release 1.0.0 still opens. Commit 50d6fc1 wrote these files, and they
stand for those on users' disks, so they are never to be made again."""

import hashlib
import shutil
from pathlib import Path

import pytest
from programs import TEST_WUS, run

RELEASED = Path(__file__).parent / "data/release-1.0.0"


@pytest.mark.parametrize("backend", ["cpu", "exact"])
def test_a_checkpoint_resumes_to_the_committed_bytes(tmp_path, backend):
    shutil.copy(RELEASED / "five_kinds.checkpoint", tmp_path / "state")
    files = ("-o", tmp_path / "result", "--checkpoint", tmp_path / "state")
    done = run("starsieve", TEST_WUS / "five_kinds.wu", *files, "--backend", backend)
    assert "Restarted at" in done.stderr
    digest = hashlib.sha256((tmp_path / "result").read_bytes()).hexdigest()
    assert f"{digest}  results/five_kinds.result" in (TEST_WUS / "SHA256SUMS").read_text()


@pytest.mark.parametrize("maker", ["synth", "split"])
def test_a_workunit_gives_the_result_that_it_gave(tmp_path, maker):
    run("starsieve", RELEASED / f"{maker}.wu", "-o", tmp_path / "result", "--backend", "cpu")
    assert (tmp_path / "result").read_bytes() == (RELEASED / f"{maker}.result").read_bytes()


@pytest.mark.parametrize("maker", ["synth", "split"])
def test_a_result_is_still_validated_and_reported(tmp_path, maker):
    result = RELEASED / f"{maker}.result"
    run("starsieve-validate", result, result)
    run("starsieve-report", result, "-o", tmp_path / "signals.csv")
    kinds = ("spike", "autocorr", "gaussian", "pulse", "triplet")
    reported = sum(result.read_text().count(f"<{kind}>") for kind in kinds)
    bests = result.read_text().count("<best_")
    rows = len((tmp_path / "signals.csv").read_text().splitlines()) - 1
    assert rows == reported - bests > 0
