"""What the worker does about a GPU that is absent, lost or wrong, however it was asked for."""

import functools
import json
import shutil
import tempfile
from pathlib import Path

import pytest
from programs import run
from worker_runs import OVERFLOW, TINY, emulating, needs_boinc, needs_emulator, reference, stats

pytestmark = needs_emulator

GPU_TASK = """<app_init_data>
<gpu_type>NVIDIA</gpu_type>
<gpu_device_num>1</gpu_device_num>
</app_init_data>
"""


@functools.cache
def late_launch():
    """One that comes after the first batches of tiny.wu have been judged."""
    with tempfile.TemporaryDirectory() as folder:
        counters = Path(folder) / "counters.json"
        environment = emulating(counters=counters)
        run("starsieve-emulated", TINY, "-o", "-", "--backend", "cuda", env=environment)
        return json.loads(counters.read_text())["launches"] * 9 // 10


def search(*args, fault, **options):
    at_the_start = {"busy": "busy", "full": "out_of_memory"}
    environment = emulating(
        cards="0,0", fault=at_the_start.get(fault) or f"{fault}@{late_launch()}"
    )
    return run("starsieve-emulated", *args, "--stats", env=environment, **options)


@pytest.mark.parametrize("fault", ["busy", "full", "lost", "wrong_peaks"])
def test_auto_goes_on_with_the_cpu(fault):
    done = search(TINY, "-o", "-", fault=fault)
    assert done.stdout == reference(TINY)
    assert "the CPU: " in done.stderr and stats(done.stderr)["fallbacks"] == "1"


def test_auto_does_not_go_back_to_a_gpu_that_miscalculated(tmp_path):
    done = search(TINY, OVERFLOW, "-o", tmp_path, fault="wrong_peaks")
    assert stats(done.stderr)["fallbacks"] == "1"
    assert (tmp_path / "overflow.result").read_text() == reference(OVERFLOW)


@pytest.mark.parametrize("fault", ["busy", "lost", "wrong_peaks"])
def test_cuda_checkpoints_and_fails(tmp_path, fault):
    files = (TINY, "-o", tmp_path / "result", "--checkpoint", tmp_path / "state")
    search(*files, "--backend", "cuda", fault=fault, status=6)
    assert not (tmp_path / "result").exists()
    done = run("starsieve", *files, "--backend", "cpu")
    assert ("Restarted at" in done.stderr) == (fault != "busy")
    assert (tmp_path / "result").read_text() == reference(TINY)


@needs_boinc
@pytest.mark.parametrize(
    ("fault", "status"), [("busy", 3), ("full", 3), ("lost", 3), ("wrong_peaks", 0)]
)
def test_a_task_that_was_given_a_gpu_waits_for_it_unless_it_miscalculates(tmp_path, fault, status):
    shutil.copy(TINY, tmp_path / "work_unit.sah")
    (tmp_path / "init_data.xml").write_text(GPU_TASK)
    search("-device", 0, fault=fault, status=status, cwd=tmp_path)
    log = (tmp_path / "stderr.txt").read_text()
    assert "device 1" in log and "SETI@home error" not in log
    assert (tmp_path / "state.sah").exists() == (fault == "lost")
    if status == 0:
        assert "miscalculating" in log and (tmp_path / "result.sah").read_text() == reference(TINY)
