"""The worker as a Unix program, with one workunit or many."""

import contextlib
import gzip
import os
import pty
import re
import shutil
import subprocess

import pytest
from programs import BUILD, ROOT, run
from worker_runs import ENDLESS, OVERFLOW, TINY, reference, stats


def search(*args, **options):
    return run("starsieve", "--backend", "cpu", *args, **options)


def test_help_manual_and_man_page_name_the_same_flags():
    flags = set(re.findall(r"--[a-z][a-z-]+", run("starsieve", "--help").stdout))
    assert {"--output", "--backend", "--checkpoint-seconds", "--self-test"} <= flags
    for page in ("docs/manual.md", "man/starsieve.1"):
        text = (ROOT / page).read_text().replace("\\-", "-")
        assert flags <= set(re.findall(r"--[a-z][a-z-]+", text)), page


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "work_unit.sah"),
        (["--bogus"], "--bogus"),
        (["-o", "r"], "need a workunit"),
        (["--estimate"], "needs a workunit"),
        (["--list-simd", "--self-test"], "combined"),
        ([TINY, "--threads", "0"], "--threads"),
        ([TINY, "--threads", "1.5"], "--threads"),
        ([TINY, "--threads", "1e9"], "--threads"),
        ([TINY, "--device", "-1"], "--device"),
        ([TINY, "--checkpoint-seconds", "nan"], "--checkpoint-seconds"),
        ([TINY, "--backend", "opencl"], "opencl"),
        ([TINY, "--simd", "mmx"], "mmx"),
        ([TINY, "--set", "no_such_field=1"], "no_such_field"),
        ([TINY, "-o", ""], "empty"),
        ([TINY, "-o", "r", "--checkpoint", "./r"], "both"),
        ([TINY, OVERFLOW, "-o", "-"], "folder"),
    ],
)
def test_a_wrong_command_line_is_refused_and_leaves_nothing(tmp_path, args, cause):
    assert cause in run("starsieve", *args, status=2, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())


def test_one_workunit_gives_a_result_a_table_and_no_other_file(tmp_path):
    done = search("--set", "spike_thresh=14", TINY, cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["tiny.result"]
    result = (tmp_path / "tiny.result").read_text()
    assert "<spike_thresh>14<" in result
    for kind in ("spike", "autocorr", "gaussian", "pulse", "triplet"):
        assert re.search(rf"^{kind} +{result.count(f'<{kind}>')}\b", done.stdout, re.MULTILINE)
    assert done.stderr == ""


def test_quiet_says_nothing_and_an_overflow_is_a_success(tmp_path):
    assert "Overflow" in search(OVERFLOW, "-o", tmp_path / "r").stdout
    done = search(OVERFLOW, "-o", tmp_path / "r", "--quiet")
    assert done.stdout + done.stderr == ""


def test_pipes_in_and_out():
    assert search("/dev/stdin", "-o", "/dev/stdout", input=TINY.read_text()).stdout == reference(
        TINY
    )


@pytest.mark.parametrize("flag", ["-o", "--checkpoint"])
def test_a_bad_path_is_refused_before_the_search(tmp_path, flag):
    args = (TINY, *ENDLESS, flag, "absent/file", "--stats")
    done = run("starsieve", *args, status=5, cwd=tmp_path)
    assert "absent/file" in done.stderr
    assert stats(done.stderr)["batches"] == "0"


@pytest.mark.parametrize("flag", ["-o", "--checkpoint"])
def test_a_workunit_is_never_written_over(tmp_path, flag):
    shutil.copy(TINY, tmp_path / "a.wu")
    (tmp_path / "link").symlink_to("a.wu")
    search("a.wu", flag, "link", status=2, cwd=tmp_path)
    assert (tmp_path / "a.wu").read_bytes() == TINY.read_bytes()


def test_nor_is_one_that_a_wildcard_handed_to_the_output_flag(tmp_path):
    shutil.copy(OVERFLOW, tmp_path / "a.wu")
    search("-o", tmp_path / "a.wu", TINY, status=2)
    assert (tmp_path / "a.wu").read_bytes() == OVERFLOW.read_bytes()


def test_stats_and_the_default_number_of_threads():
    one_core = {min(os.sched_getaffinity(0))}
    done = search(TINY, "-o", "-", "--stats", preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    figures = stats(done.stderr)
    assert (figures["threads"], figures["fallbacks"], figures["steps"]) == ("1", "0", "147")
    assert 0 < int(figures["judged"]) <= int(figures["rows"])
    assert float(figures["judge_seconds"]) <= float(figures["total_seconds"])


def test_estimates_follow_the_settings_and_bound_the_result():
    plain = stats(run("starsieve", "--estimate", TINY).stdout)
    wider = stats(run("starsieve", "--estimate", TINY, "--set", "chirp_limit=2").stdout)
    assert plain["steps"] == "147"
    assert 0 < int(plain["rsc_fpops_est"]) < int(wider["rsc_fpops_est"])
    assert int(plain["rsc_fpops_bound"]) > int(plain["rsc_fpops_est"])
    assert int(plain["rsc_disk_bound"]) > len(reference(TINY))


def test_a_terminal_gets_a_bar_with_the_time_left(tmp_path):
    ours, theirs = pty.openpty()
    command = [BUILD / "starsieve", TINY, OVERFLOW, *ENDLESS, "--threads", "1", "-o", tmp_path]
    with subprocess.Popen(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as worker:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # which is how a terminal says that the worker has gone
            while b" left" not in shown:
                shown += os.read(ours, 4096)
        worker.kill()
    os.close(ours)
    assert re.search(rb"\r\[#*-+\] +[\d.]+%  0 of 2 done  \d+ \w+ .*left", shown)


@pytest.fixture
def night(tmp_path):
    """A folder of workunits, by names such as users' have."""
    (tmp_path / "in").mkdir()
    shutil.copy(TINY, tmp_path / "in/12mr10ab.5.wu")
    shutil.copy(OVERFLOW, tmp_path / "in/12mr10ab.6")
    (tmp_path / "in/é z.wu.gz").write_bytes(gzip.compress(TINY.read_bytes()))
    return tmp_path


def search_all(night, *args, **options):
    return search(*sorted(night.glob("in/*")), "-o", night / "out/a", *args, **options).stderr


def results(night):
    return {path.name: path.read_text() for path in night.glob("out/a/*")}


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_many_workunits_go_on_past_a_bad_one(night, threads):
    (night / "in/0 bad\x1b[2J.wu").write_bytes(TINY.read_bytes()[:9000])
    stderr = search_all(night, "--threads", threads, status=4)
    assert results(night) == {
        "12mr10ab.5.result": reference(TINY),
        "12mr10ab.6.result": reference(OVERFLOW),
        "é z.result": reference(TINY),
    }
    assert "0 bad?[2J.wu" in stderr
    assert stderr.endswith("3 searched, 0 skipped as already done, 1 failed\n")


def test_a_folder_stands_for_the_workunits_in_it(night):
    (night / "in/notes.txt").write_text("<workunits are in this folder>")
    (night / "in/result.sah").write_text(reference(TINY))
    (night / "in/._12mr10ab.5.wu").write_text("left by another system")
    (night / "in/deeper").mkdir()
    shutil.copy(TINY, night / "in/deeper/left out.wu")
    assert "3 searched, 0 skipped" in search(night / "in", "-o", night / "out/a").stderr
    assert results(night)["12mr10ab.6.result"] == reference(OVERFLOW)
    assert "0 searched, 3 skipped" in search(night / "in", "-o", night / "out/a").stderr
    assert search(night / "in", "--estimate").stdout.count("rsc_fpops_est") == 3

    search(night / "in/deeper", "-o", night / "one")
    assert (night / "one/left out.result").read_text() == reference(TINY)
    assert "holds no workunit" in search(night / "one", status=4).stderr
    (night / "one/damaged.wu").write_text("?")
    assert "damaged.wu" in search(night / "one", "-o", night / "out", status=4).stderr


def test_only_a_whole_result_of_the_same_search_is_skipped(night):
    search_all(night)
    expected = results(night)
    assert "0 searched, 3 skipped" in search_all(night)
    assert "3 searched, 0 skipped" in search_all(night, "--force")

    (night / "out/a/12mr10ab.5.result").write_text(reference(TINY)[:-200])
    (night / "out/a/é z.result").write_text(reference(OVERFLOW))
    assert "2 searched, 1 skipped" in search_all(night)
    assert results(night) == expected

    os.utime(night / "out/a/é z.result", (0, 0))
    assert "1 searched, 2 skipped" in search_all(night)
    assert "3 searched, 0 skipped" in search_all(night, "--set", "spike_thresh=25")


def test_workunits_of_one_name_are_refused_but_one_named_twice_is_not(night):
    shutil.copy(OVERFLOW, night / "12mr10ab.5.wu")
    assert "12mr10ab.5.result" in search_all(night, night / "12mr10ab.5.wu", status=2)
    assert not (night / "out").exists()
    assert "3 searched" in search_all(night, night / "in/../in/12mr10ab.5.wu")
