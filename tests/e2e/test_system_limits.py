"""Where the system says no, a program names the cause, and loses nothing."""

import resource
import subprocess

import pytest
from programs import BUILD, TEST_WUS, run
from recording_files import EXAMPLES
from worker_runs import BUSY, TINY, reference

RESULT = TEST_WUS / "tiny.result"


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


@pytest.mark.parametrize(
    "command",
    [
        ("starsieve", TINY, "--threads", 1),
        ("starsieve-wu", "synth"),
        ("starsieve-report", RESULT),
    ],
    ids=lambda command: command[0],
)
def test_a_file_size_limit_is_an_error_that_leaves_the_old_file(tmp_path, command):
    output = tmp_path / "out.html"
    output.write_text("old")
    done = run(*command, "-o", output, status=None, preexec_fn=limit(resource.RLIMIT_FSIZE, 100))
    assert done.returncode > 0 and "out.html: cannot write: File too large" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "command", [("starsieve-wu", "split"), ("starsieve-survey",)], ids=lambda command: command[0]
)
def test_a_file_size_limit_on_a_recordings_output_is_an_error(tmp_path, command):
    arguments = (*command, EXAMPLES / "same/clean.wav", "-o", tmp_path)
    done = run(*arguments, status=None, preexec_fn=limit(resource.RLIMIT_FSIZE, 100))
    assert done.returncode > 0 and "File too large" in done.stderr


@pytest.mark.parametrize(
    "command",
    [
        ("starsieve", "--estimate", TINY),
        ("starsieve-validate", RESULT, RESULT),
        ("starsieve-wu", "info", TINY),
    ],
    ids=lambda command: command[0],
)
def test_a_file_size_limit_on_standard_output_is_an_error(tmp_path, command):
    with (tmp_path / "out").open("w") as output:
        done = subprocess.run(
            [BUILD / command[0], *command[1:]],
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
            preexec_fn=limit(resource.RLIMIT_FSIZE, 10),
        )
    assert done.returncode > 0 and "cannot write" in done.stderr


def test_a_checkpoint_in_use_is_refused_under_any_name_and_the_first_run_goes_on(tmp_path):
    (tmp_path / "link").symlink_to("state")
    command = [BUILD / "starsieve", TINY, "--backend", "cpu", "--threads", "1", *BUSY]
    # The first run cannot get ahead of its pipe.
    first = [*command, "-o", "-", "--checkpoint", tmp_path / "state"]
    with subprocess.Popen(first, stdout=subprocess.PIPE, text=True) as worker:
        result = worker.stdout.read(1)
        for name in ("state", "link"):
            done = run(*command, "-o", tmp_path / "out", "--checkpoint", tmp_path / name, status=5)
            assert f"the checkpoint {tmp_path / name} is in use by another run" in done.stderr
        result += worker.stdout.read()
    assert worker.returncode == 0 and result == reference(TINY, *BUSY)
    assert [path.name for path in tmp_path.iterdir()] == ["link"]


@pytest.mark.parametrize("stack", [1 << 26, 1 << 33], ids=["of the pool", "the first"])
def test_a_thread_that_cannot_start_is_named(tmp_path, stack):
    def leave_no_room_for_stacks():
        limit(resource.RLIMIT_STACK, stack)()
        limit(resource.RLIMIT_AS, 1 << 31)()

    arguments = (TINY, "-o", tmp_path / "out", "--backend", "cpu", "--threads", 1000)
    done = run("starsieve", *arguments, status=1, preexec_fn=leave_no_room_for_stacks)
    assert "cannot start a thread" in done.stderr and not list(tmp_path.iterdir())
