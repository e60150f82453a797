"""--self-test and scripts/gpu-check, with the emulator for a card."""

import hashlib
import json
import os
import re
import subprocess

import pytest
from programs import BUILD, ROOT, TEST_WUS, run

KINDS = ["spike", "autocorr", "gaussian", "pulse", "triplet", "tone"]
SANITIZER_STAND_IN = """#!/bin/sh
[ "$2" = memcheck ] && exit 0
[ "$2" = synccheck ] && echo "========= Error: Device not supported."
exit 1
"""
needs_emulator = pytest.mark.skipif(
    not (BUILD / "cuda_test").exists(), reason="the build has no emulator, or no kernel tests"
)


def with_fault(fault):
    # One kernel test is enough to show that they are run and heeded.
    return {
        **os.environ,
        "STARSIEVE_EMULATOR_FAULT": fault,
        "GTEST_FILTER": "Kernels.RaiseTheirOwnBars",
    }


def gpu_check(root, folder, *args, status=0, fault="none"):
    done = subprocess.run(
        [root / "scripts" / "gpu-check", *args],
        cwd=folder,
        env=with_fault(fault),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stdout + done.stderr
    report = folder / "gpu-check-report.txt"
    return report.read_text() if report.exists() else done.stderr


def verdicts(report):
    return dict(re.findall(r"^(\S.*?) {2,}(\w+)", report.split("== summary ==")[1], re.MULTILINE))


def test_the_self_test_finds_every_kind_on_the_cpu():
    output = run("starsieve", "--self-test", "--backend", "cpu").stdout
    for kind in KINDS:
        assert re.search(rf"{kind} +([1-9]\d*) of +\1 found +ok", output)
    assert output.endswith("Self-test passed.\n")


@needs_emulator
@pytest.mark.parametrize("fault", ["wrong_peaks", "nothing", "lost@20"])
def test_the_self_test_fails_a_faulty_card_and_does_not_fall_back(fault):
    output = run("starsieve-emulated", "--self-test", status=6, env=with_fault(fault)).stdout
    assert output.startswith("Self-test of cuda") and output.endswith("Self-test FAILED.\n")


@needs_emulator
def test_a_packed_folder_runs_elsewhere(tmp_path):
    options = ["--emulated", "--build", BUILD, "--pack", "kit", TEST_WUS / "tiny.wu"]
    gpu_check(ROOT, tmp_path, *options)
    assert "is there already" in gpu_check(ROOT, tmp_path, *options, status=2)
    kit = (tmp_path / "kit").rename(tmp_path / "moved kit é")
    libraries = subprocess.check_output(["ldd", *(kit / "bin").glob("starsieve*")], text=True)
    outside = re.findall(rf"(\S+)\.so\S* => (?!{re.escape(str(kit))})", libraries)
    assert set(outside) <= {"libc", "libm", "libdl", "librt", "libpthread"}

    report = gpu_check(kit, tmp_path, "--json", "figures.json")
    assert verdicts(report) == {
        "self-test": "passed",
        "kernel tests": "passed",
        "workunits": "passed",
        "recorded hashes": "passed",
        "compute-sanitizer": "skipped",
    }
    assert "EMULATED" in report and "runs native code" in report
    assert re.search(r"PASSED +\] [1-9]", report)
    assert re.search(r"^tiny +strongly similar.* same$", report, re.MULTILINE)
    assert re.search(r"^ +screen_dechirp_seconds: [\d.]+", report, re.MULTILINE)
    assert json.loads((tmp_path / "figures.json").read_text())["summary"]["passed"] == 1


def table_under(title, report):
    lines = report[report.index(f"\n| {title} |") :].strip().split("\n\n")[0].splitlines()
    rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]
    return {row[0]: dict(zip(rows[0][1:], row[1:], strict=True)) for row in rows[2:]}


@needs_emulator
def test_the_tables_give_what_was_measured(tmp_path):
    (tmp_path / "a|b.wu").symlink_to(TEST_WUS / "tiny.wu")
    options = ["--emulated", "--build", BUILD, "--json", "figures.json"]
    report = gpu_check(ROOT, tmp_path, *options, TEST_WUS / "tiny.wu", "a|b.wu")
    checks = {name: row["outcome"] for name, row in table_under("check", report).items()}
    assert checks["kernel tests"] == "passed, 1 test"
    assert checks["workunits in one command"] == "passed"
    assert checks["recorded hashes"] == "passed, 1 of 1"
    assert checks["the same bytes as `--backend cpu`"] == "2 of 2"
    assert checks["against the reference results"].startswith("1 of 1 strongly similar, Q from ")

    seconds = table_under("workunit", report)
    assert list(seconds) == ["tiny", r"a\|b", "each of the 2, in one command"]
    run = json.loads((tmp_path / "figures.json").read_text())["workunits"][0]["run"]
    stats = dict(line.split(": ", 1) for line in run["messages"])
    assert seconds["tiny"]["whole process"] == f"{run['wall_seconds']:.2f}"
    assert seconds["tiny"]["waiting for the card"] == f"{float(stats['screen_seconds']):.2f}"
    stages = [float(value) for name, value in stats.items() if re.match(r"screen_\w+_sec", name)]
    assert table_under("stage", report)["all"]["tiny"] == f"{1e3 * sum(stages):,.0f}"
    assert "- EMULATED" in report.split("== tables ==")[1]


@needs_emulator
@pytest.mark.parametrize(
    ("fault", "told", "others"),
    [
        ("no_driver", "no NVIDIA driver", {"all else": "skipped"}),
        ("wrong_peaks", "Self-test FAILED", {"workunits": "FAILED"}),
    ],
)
def test_a_bad_card_fails_and_the_report_says_why(tmp_path, fault, told, others):
    options = ["--emulated", "--build", BUILD, TEST_WUS / "tiny.wu"]
    report = gpu_check(ROOT, tmp_path, *options, status=1, fault=fault)
    assert told in report
    assert verdicts(report).items() >= {"self-test": "FAILED", **others}.items()


@needs_emulator
@pytest.mark.full
def test_each_sanitizer_tool_has_its_own_verdict(tmp_path, monkeypatch):
    stand_ins = {"starsieve": "starsieve-emulated", "gpu_test": "cuda_test"}
    for name in [*stand_ins, "starsieve-validate"]:
        (tmp_path / name).symlink_to(BUILD / stand_ins.get(name, name))
    sanitizer = tmp_path / "compute-sanitizer"
    sanitizer.write_text(SANITIZER_STAND_IN)
    sanitizer.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    options = ["--build", tmp_path, "--device", "0", TEST_WUS / "tiny.wu"]
    found = verdicts(gpu_check(ROOT, tmp_path, *options, status=1))
    assert list(found.values()) == ["passed"] * 5 + ["FAILED", "skipped"]


def test_a_result_that_is_not_the_recorded_one_fails(tmp_path):
    build, cases = tmp_path / "build", tmp_path / "cases" / "inner"
    build.mkdir()
    cases.mkdir(parents=True)
    for name in ["starsieve", "gpu_test", "starsieve-validate"]:
        (build / name).write_text('#!/bin/sh\n[ "$2" != -o ] || echo ours >"$3"\n')
        (build / name).chmod(0o755)
    (cases / "x.wu").touch()
    ours, other = (hashlib.sha256(text).hexdigest() for text in (b"ours\n", b"other\n"))
    options = ["--build", build, "--no-sanitizer", "cases"]

    (cases / "SHA256SUMS").write_text(f"{other}  x.result\n{ours}  results/x.result\n")
    assert verdicts(gpu_check(ROOT, tmp_path, *options))["recorded hashes"] == "passed"
    (cases / "SHA256SUMS").write_text(f"{other}  results/x.result\n")
    assert "x gives other bytes than SHA256SUMS" in gpu_check(ROOT, tmp_path, *options, status=1)


def test_a_worker_that_hangs_is_stopped(tmp_path):
    for name in ["starsieve", "gpu_test", "starsieve-validate"]:
        (tmp_path / name).write_text('#!/bin/sh\n[ "$1" != --self-test ] || sleep 600\n')
        (tmp_path / name).chmod(0o755)
    report = gpu_check(ROOT, tmp_path, "--build", tmp_path, "--timeout", "1", status=1)
    assert "stopped by --timeout" in report and verdicts(report)["self-test"] == "FAILED"


def test_a_wrong_name_is_refused_before_anything_is_built(tmp_path):
    assert "no such file" in gpu_check(ROOT, tmp_path, "missing.wu", status=2)
