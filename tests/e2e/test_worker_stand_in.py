"""With no workunit named and no client, the worker stands in for SETI@home's own."""

import re
import shutil
import subprocess

import pytest
from programs import BUILD, run
from worker_runs import ENDLESS, OVERFLOW, TINY, reference, wait_for

BENCHMT_INIT_DATA = """<app_init_data>
<app_name>setiathome_v8</app_name>
<project_dir>.</project_dir>
<boinc_dir>.</boinc_dir>
</app_init_data>
"""


@pytest.fixture
def slot(tmp_path):
    shutil.copy(TINY, tmp_path / "work_unit.sah")
    (tmp_path / "init_data.xml").write_text(BENCHMT_INIT_DATA)
    return tmp_path


def stand_in(slot, *args, **options):
    run("starsieve", *args, cwd=slot, **options)
    return (slot / "stderr.txt").read_text()


@pytest.mark.parametrize("init_data", [True, False])
def test_the_conventional_files_and_lines(slot, init_data):
    if not init_data:
        (slot / "init_data.xml").unlink()
    done = run("starsieve", "--nographics", cwd=slot)
    assert done.stdout + done.stderr == ""
    log, result = (slot / "stderr.txt").read_text(), (slot / "result.sah").read_text()
    assert result == reference(TINY)
    assert re.search(r"^WU true angle range is :  \d+\.\d{6}$", log, re.MULTILINE)
    assert re.search(r"^Flopcounter: [1-9]\d*\.\d{6}$", log, re.MULTILINE)
    for kind in ("Spike", "Autocorr", "Pulse", "Triplet", "Gaussian"):
        assert f"\n{kind + ' count:':16}{result.count(f'<{kind.lower()}>')}\n" in log
    assert "result_overflow" not in log
    # boinc_finish, which writes boinc_finish_called, is what sleeps for two seconds.
    left = {path.name for path in slot.iterdir()} - {"init_data.xml", "boinc_lockfile"}
    assert left == {"work_unit.sah", "result.sah", "stderr.txt"}


@pytest.mark.parametrize(
    "flags",
    [
        "-verbose -standalone -nographics -notranspose -default_functions -v 5",
        "-verb -st ---nog -notr -def",
        "-device 0 -pfb 4 -pfp 100 -poll -logperf -bel -nor -abo -hig",
        "-usecudadev 1 -nocuda --nthreads 2 --nthreads 1",
    ],
)
def test_the_old_flags(slot, flags):
    stand_in(slot, *flags.split())
    assert (slot / "result.sah").read_text() == reference(TINY)


def test_the_old_version_flag():
    assert re.fullmatch(r"starsieve [\d.]+\n", run("starsieve", "-version").stdout)


def test_a_benchmark_job_keeps_to_one_core_and_no_gpu(slot):
    log = stand_in(slot)
    assert ", 1 thread\n" in log and "given no NVIDIA GPU" in log


def test_an_overflow_is_a_success(slot):
    shutil.copy(OVERFLOW, slot / "work_unit.sah")
    assert "\nSETI@Home Informational message -9 result_overflow\n" in stand_in(slot)
    assert (slot / "result.sah").read_text() == reference(OVERFLOW)


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda slot: (slot / "result.sah").mkdir(), -3),
        (lambda slot: (slot / "work_unit.sah").unlink(), -5),
        (lambda slot: (slot / "work_unit.sah").write_bytes(TINY.read_bytes()[:500]), -6),
        (lambda slot: (slot / "work_unit.sah").write_bytes(TINY.read_bytes()[:-500]), -7),
    ],
)
def test_errors_have_the_stock_numbers(slot, spoil, error):
    spoil(slot)
    assert ".sah" in run("starsieve", cwd=slot, status=error % 256).stderr
    assert f"\nSETI@home error {error}\n" in (slot / "stderr.txt").read_text()
    assert not (slot / "result.sah").is_file()


def test_state_sah_is_the_whole_checkpoint_and_serves_only_its_own_search(slot):
    command = [BUILD / "starsieve", *ENDLESS, "--checkpoint-seconds", "0"]
    log = slot / "stderr.txt"
    for sign in ((slot / "state.sah").exists, lambda: "\nRestarted at " in log.read_text()):
        with subprocess.Popen(command, cwd=slot) as worker:
            try:
                wait_for(sign)
            finally:
                worker.terminate()
        assert worker.returncode == 143
    assert "starting again" in stand_in(slot)
    assert (slot / "result.sah").read_text() == reference(TINY)
