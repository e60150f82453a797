"""A search that is stopped, killed or short of disk goes on to the bytes of an unbroken one."""

import math
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from programs import BUILD, TEST_WUS, run
from worker_runs import BUSY, OVERFLOW, TINY, reference


def resume(folder, *args, workunit=TINY, settings=BUSY):
    """Finishes the search from folder/state, checks the result, and returns the messages."""
    files = ("-o", folder / "result", "--checkpoint", folder / "state")
    done = run("starsieve", workunit, *files, "--backend", "cpu", *settings, *args)
    assert (folder / "result").read_text() == reference(workunit, *settings)
    assert not (folder / "state").exists()
    return done.stderr


@pytest.fixture
def halfway(tmp_path):
    """A folder with the checkpoint of a search that ran out of disk in mid-run."""
    files = ("-o", "/dev/full", "--checkpoint", tmp_path / "state")
    done = run("starsieve", TINY, *files, "--backend", "exact", *BUSY, status=5)
    assert "No space left" in done.stderr
    return tmp_path


def test_a_restart_may_change_the_back_end_and_the_threads(halfway):
    messages = resume(halfway, "--threads", 3)
    assert "Restarted at" in messages and "at 100.00" not in messages


@pytest.mark.parametrize("workunit", [TINY, OVERFLOW])
def test_a_result_that_cannot_be_written_costs_no_work(tmp_path, workunit):
    settings = ("--set", "max_signals=30") if workunit == OVERFLOW else ("--set", "spike_thresh=30")
    files = ("-o", "/dev/full", "--checkpoint", tmp_path / "state")
    run("starsieve", workunit, *files, *settings, status=5)
    assert "\nbatches: 0\n" in resume(tmp_path, "--stats", workunit=workunit, settings=settings)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[: len(whole) // 2], "cut short"),
        (lambda whole: whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:], "checksum"),
        (lambda whole: whole[:16] + b"\x03" + whole[17:], "version 3"),
        (lambda whole: b"<ncfft>25</ncfft>\n", "not written by Starsieve"),
    ],
)
def test_a_damaged_checkpoint_is_reported_and_the_search_starts_again(halfway, damage, cause):
    (halfway / "state").write_bytes(damage((halfway / "state").read_bytes()))
    messages = resume(halfway)
    assert cause in messages and "Restarted" not in messages


@pytest.mark.parametrize(("name", "what"), [("tiny.wu", "a workunit"), ("tiny.result", "a result")])
def test_a_workunit_or_a_result_is_not_taken_for_a_damaged_checkpoint(tmp_path, name, what):
    mistaken = shutil.copy(TEST_WUS / name, tmp_path)
    done = run("starsieve", TINY, "-o", tmp_path / "out", "--checkpoint", mistaken, status=None)
    assert done.returncode != 0 and f"is {what}, and is not written over" in done.stderr
    assert Path(mistaken).read_bytes() == (TEST_WUS / name).read_bytes()


def test_a_checkpoint_of_other_settings_is_not_used(halfway):
    assert "other settings" in resume(halfway, settings=())


def test_a_checkpoint_of_other_samples_under_the_same_header_is_not_used(halfway):
    text = bytearray(TINY.read_bytes())
    at = text.index(b"\n", text.index(b"<data length")) + 9
    text[at] = ord("A") if text[at] != ord("A") else ord("B")
    (halfway / "other.wu").write_bytes(text)
    assert "another workunit" in resume(halfway, workunit=halfway / "other.wu")


def test_a_checkpoint_of_format_version_1_is_still_taken_up(tmp_path):
    """The file stands for those on users' disks, so it is never to be made again."""
    shutil.copy(Path(__file__).parent / "data/tiny-version-1.checkpoint", tmp_path / "state")
    done = run("starsieve", TINY, "-o", tmp_path / "result", "--checkpoint", tmp_path / "state")
    assert "Restarted at" in done.stderr
    run("starsieve-validate", TEST_WUS / "tiny.result", tmp_path / "result")


def test_a_checkpoint_that_cannot_grow_keeps_its_last_save(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    files = ("-o", "-", "--checkpoint", tmp_path / "state", "--checkpoint-seconds", 0)
    done = run("starsieve", TINY, *files, *BUSY, status=5, preexec_fn=limit_files)
    assert "cannot write the checkpoint" in done.stderr
    assert "Restarted at" in resume(tmp_path)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_and_exits(tmp_path, stop):
    # The worker cannot run ahead of the pipe, so the signal comes in mid-run on any host.
    command = [BUILD / "starsieve", TINY, "-o", "-", "--checkpoint", tmp_path / "state", *BUSY]
    with subprocess.Popen([*command, "--backend", "exact"], stdout=subprocess.PIPE) as worker:
        worker.stdout.read(1)
        assert not (tmp_path / "state").exists()
        worker.send_signal(stop)
        status = Path(f"/proc/{worker.pid}/status")
        while "ShdPnd:\t0000000000000000" not in status.read_text():
            time.sleep(0.01)
        time.sleep(0.1)
        worker.stdout.read()
    assert worker.returncode == 128 + stop
    assert "Restarted at" in resume(tmp_path)


def test_many_workunits_have_a_checkpoint_each(halfway):
    (halfway / "states").mkdir()
    (halfway / "state").rename(halfway / "states/tiny.checkpoint")
    files = ("-o", halfway / "out", "--checkpoint", halfway / "states")
    settings = (*BUSY, "--backend", "cpu")
    shutil.copy(TINY, halfway / "second.wu")
    done = run("starsieve", TINY, halfway / "second.wu", *files, *settings)
    assert done.stderr.count("Restarted at") == 1
    assert {path.read_text() for path in halfway.glob("out/*")} == {reference(TINY, *BUSY)}
    assert not list(halfway.glob("states/*"))


def kill_at_random(folder, workunit, settings, backends, kills, seed):
    """Searches over and over, until each back end has been killed that often in mid-run."""
    chance = random.Random(seed)
    expected = reference(workunit, *settings)
    result = folder / "result"
    files = ["-o", result, "--checkpoint", folder / "state", "--checkpoint-seconds", "0"]

    def start(backend):
        program = BUILD / ("starsieve-emulated" if backend == "cuda" else "starsieve")
        flags = ["--backend", backend, "--threads", str(chance.randint(1, 3)), *settings]
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([program, workunit, *files, *flags], **pipes)

    def attempt(backend, seconds):
        with start(backend) as worker:
            try:
                worker.wait(seconds)
            except subprocess.TimeoutExpired:
                worker.kill()
            messages = worker.stderr.read()
        assert worker.returncode in (0, -signal.SIGKILL) and "warning" not in messages, messages
        if worker.returncode == 0 or result.exists():
            assert result.read_text() == expected
            result.unlink()
        return worker.returncode != 0, "Restarted at" in messages

    duration = {}
    for backend in backends:
        started = time.monotonic()
        attempt(backend, None)
        duration[backend] = time.monotonic() - started

    killed, restarts = dict.fromkeys(backends, 0), 0
    while min(killed.values()) < kills or restarts < kills:
        assert sum(killed.values()) < 200 * kills, "no kill leaves a checkpoint to restart from"
        backend = chance.choice(backends)
        was_killed, restarted = attempt(backend, chance.uniform(0, 0.6) * duration[backend])
        killed[backend] += was_killed
        restarts += restarted
        if not was_killed and not restarted:
            duration[backend] /= 2  # the host has become faster since it was timed
    attempt(backends[0], None)
    assert not list(folder.glob("[!.]*"))


def test_a_few_kills_lose_and_repeat_no_signal(tmp_path):
    kill_at_random(tmp_path, TINY, BUSY, ["cpu", "exact"], kills=5, seed=1)


@pytest.mark.full
@pytest.mark.parametrize(
    ("case", "settings", "kills"),
    [
        ("five_kinds", ("--set", "chirp_limit=0.1"), 100),
        ("tiny", ("--set", "spike_thresh=8", "--set", "max_signals=600"), 30),  # a late overflow
    ],
)
def test_many_kills_lose_and_repeat_no_signal(tmp_path, case, settings, kills):
    backends = ["cpu", "exact"] + ["cuda"] * (BUILD / "starsieve-emulated").exists()
    each = math.ceil(kills / len(backends))
    kill_at_random(tmp_path, TEST_WUS / f"{case}.wu", settings, backends, each, seed=2)
