"""Windows and arm64, under emulation, give the bytes that x86-64 Linux gives."""

import gzip
import hashlib
import itertools
import re
import shlex
import shutil
import signal
import subprocess
import time
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from boinc_server import stage
from other_hosts import ARM64, NATIVE, WINDOWS, wine_server
from programs import BUILD, ROOT, TEST_WUS, run
from survey_inputs import Tone, sources_in, write_recording
from worker_runs import BUSY, OVERFLOW, TINY, reference, wait_for
from wu_files import workunits_in

pytestmark = pytest.mark.full
HASHES = {
    str(sums.parent.relative_to(TEST_WUS) / Path(result).stem): digest
    for sums in sorted(TEST_WUS.rglob("SHA256SUMS"))
    for digest, result in map(str.split, sums.read_text().splitlines())
}
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(scope="module")
def windows():
    WINDOWS.require()
    with wine_server():
        yield WINDOWS


@pytest.fixture
def arm64():
    ARM64.require()
    return ARM64


@pytest.fixture
def native():
    return NATIVE


@pytest.fixture(params=["windows", "arm64"])
def host(request):
    return request.getfixturevalue(request.param)


def digest_of(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.parametrize("case", HASHES)
def test_each_case_gives_the_committed_hash(host, case, tmp_path):
    host.run("starsieve", TEST_WUS / f"{case}.wu", "-o", "result", "--threads", 2, cwd=tmp_path)
    assert digest_of(tmp_path / "result") == HASHES[case]


def test_each_instruction_set_and_the_judge_alone_agree(host, tmp_path):
    targets = host.run("starsieve", "--list-simd").stdout.split()
    assert "neon" in targets if host is ARM64 else "ssse3" in targets
    for flags in [("--backend", "exact"), *(("--simd", target) for target in targets)]:
        host.run("starsieve", TINY, "-o", "result", *flags, cwd=tmp_path)
        assert digest_of(tmp_path / "result") == HASHES["tiny"], flags


def test_the_validator_gives_each_verdict(host):
    for other, status in [("tiny.result", 0), ("staring.result", 4), ("absent", 4)]:
        host.run("starsieve-validate", "tiny.result", other, status=status, cwd=TEST_WUS)


def start_behind_a_pipe(host, folder):
    """A search that has saved, and cannot end until its output is read."""
    flags = ("-o", "-", "--checkpoint", "state", "--checkpoint-seconds", 0, "--backend", "exact")
    worker = host.start("starsieve", TINY, *flags, *BUSY, cwd=folder, **PIPES)
    wait_for((folder / "state").exists)
    return worker


def resume(host, folder):
    done = host.run("starsieve", TINY, "-o", "result", "--checkpoint", "state", *BUSY, cwd=folder)
    assert "Restarted at" in done.stderr and "at 100.00" not in done.stderr
    assert (folder / "result").read_bytes() == reference(TINY, *BUSY).encode()
    assert not (folder / "state").exists()


@pytest.mark.parametrize(
    ("killed", "resuming"),
    [*itertools.permutations(["native", "windows", "arm64"], 2), ("windows", "windows")],
)
def test_a_checkpoint_survives_a_kill_and_resumes_anywhere(request, killed, resuming, tmp_path):
    first, second = map(request.getfixturevalue, (killed, resuming))
    with start_behind_a_pipe(first, tmp_path) as worker:
        worker.kill()
    resume(second, tmp_path)


def test_a_checkpoint_of_the_tone_finder_resumes(host, tmp_path):
    shutil.copy(Path(__file__).parent / "data/tones_deep-version-2.checkpoint", tmp_path / "state")
    flags = ("-o", "result", "--checkpoint", "state")
    done = host.run("starsieve", TEST_WUS / "tones/tones_deep.wu", *flags, cwd=tmp_path)
    assert "Restarted at" in done.stderr
    assert digest_of(tmp_path / "result") == HASHES["tones/tones_deep"]


def test_a_checkpoint_in_use_is_refused_and_ctrl_c_saves(host, tmp_path):
    with start_behind_a_pipe(host, tmp_path) as worker:
        try:
            flags = ("-o", "result", "--checkpoint", "state")
            done = host.run("starsieve", TINY, *flags, status=5, cwd=tmp_path)
            assert "the checkpoint state is in use by another run" in done.stderr
        finally:
            worker.send_signal(signal.SIGINT)
            time.sleep(1)  # for it to arrive before the pipe lets the search run to its end
            _, messages = worker.communicate()
    assert worker.returncode == 130 and b"goes on from the checkpoint" in messages
    resume(host, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["result"]


def test_a_survey_of_a_pipe_finds_its_tone(host, tmp_path):
    meta = write_recording(tmp_path / "sky", [Tone(300, 0.5, 50)], rate=1000, seconds=9)
    raw = ("--format", "cf32", "--rate", 1000, "--freq", "1420M", "--time", "2026-03-01T21:30:00Z")
    flags = ("-", *raw, "--max-drift", 1, "--false-alarms", 1e-3, "-o", "звёзды é")
    with host.start("starsieve-survey", *flags, stdin=subprocess.PIPE, cwd=tmp_path) as survey:
        survey.communicate(meta.with_suffix(".sigmf-data").read_bytes())
    assert survey.returncode == 0
    (row,) = sources_in(tmp_path / "звёзды é")
    assert abs(row["offset"] - 300) < 4 * row["freq_error_hz"]


@pytest.mark.parametrize("packing", ["zip", "gnu", "pax"])
def test_windows_splits_an_archive_whose_names_are_not_ascii(windows, packing, tmp_path):
    write_recording(tmp_path / "небо", [], rate=1000, seconds=9)
    write_recording(tmp_path / "луна", [], rate=1000, seconds=9, seed=2)
    members = ["небо.sigmf-meta", "небо.sigmf-data", "луна.sigmf-data"]
    if packing == "zip":
        with zipfile.ZipFile(tmp_path / "a.sigmf", "w", zipfile.ZIP_DEFLATED) as archive:
            for member in members:
                archive.write(tmp_path / member, member)
    else:
        run("/bin/tar", f"--format={packing}", "-cJf", "a.sigmf", *members, cwd=tmp_path)
    samples = []
    for name, folder in [("a.sigmf", "packed"), (members[0], "plain")]:
        windows.run("starsieve-wu", "split", name, "-o", folder, cwd=tmp_path)
        samples.append([workunit.data for workunit in workunits_in(tmp_path / folder)])
    assert samples[0] and samples[0] == samples[1]


def test_windows_takes_any_name_and_expands_wildcards(windows, tmp_path):
    folder = tmp_path / "Jörg's звёзды 星 🔭"
    folder.mkdir()
    (folder / "a é.wu").write_bytes(gzip.compress(TINY.read_bytes()))
    shutil.copy(OVERFLOW, folder / "b 星.wu")
    flags = ("-o", f"{folder.name}\\out ü", "--checkpoint-seconds", 0)
    done = windows.run("starsieve", f"{folder.name}\\*.wu", *flags, cwd=tmp_path)
    assert "b 星.result" in done.stdout
    results = {path.name: digest_of(path) for path in (folder / "out ü").iterdir()}
    assert results == {"a é.result": HASHES["tiny"], "b 星.result": HASHES["overflow"]}
    windows.run("starsieve-validate", "--check", f"{folder.name}/out ü/a é.result", cwd=tmp_path)


def test_windows_pipes_are_binary(windows):
    with windows.start("starsieve", TINY, "-o", "-", **PIPES) as worker:
        assert hashlib.sha256(worker.communicate()[0]).hexdigest() == HASHES["tiny"]
    with windows.start("starsieve", "--estimate", TINY, **PIPES) as worker:
        assert b"\r" not in worker.communicate()[0]


def test_windows_names_what_cannot_be_written_and_writes_to_a_device(windows, tmp_path):
    done = windows.run("starsieve", OVERFLOW, "-o", "none\\out", status=5, cwd=tmp_path)
    assert "none\\out: cannot write: No such file" in done.stderr
    windows.run("starsieve", OVERFLOW, "-o", "NUL", cwd=tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_windows_programs_need_only_the_systems_libraries(windows):
    programs = list(windows.bundle().glob("*.exe"))
    assert {"starsieve.exe", "starsieve-validate.exe"} <= {path.name for path in programs}
    for program in programs:
        lines = run("/usr/bin/x86_64-w64-mingw32-objdump", "-p", program).stdout.splitlines()
        needed = {line.split()[-1].lower() for line in lines if "DLL Name" in line}
        assert needed <= {"kernel32.dll", "msvcrt.dll", "advapi32.dll", "bcrypt.dll"}


def test_the_cuda_host_code_compiles_for_windows(windows):
    if "#define HAVE_CUDA" not in (BUILD / "config.h").read_text():
        pytest.skip("built without CUDA")
    toolkit = re.search("^CUDA_CPPFLAGS =(.*)", (BUILD / "Makefile").read_text(), re.MULTILINE)[1]
    sources = [path for path in sorted(ROOT.glob("cuda/**/*.cpp")) if path.name != "no_cuda.cpp"]
    flags = (
        "-std=c++20",
        "-fsyntax-only",
        f"-I{BUILD}",
        f"-I{ROOT}",
        "-isystem",
        "deps/usr/include",
    )
    run(
        "/usr/bin/x86_64-w64-mingw32-g++-posix",
        *(*flags, *toolkit.split(), "-xc++", "-"),
        input="".join(f'#include "{path}"\n' for path in sources),
        cwd=windows.build,
    )


def slot_beside(project, result):
    slot = project.parent.parent / "slots/0"
    slot.mkdir(parents=True)
    shutil.copy(TINY, project / "in")
    for name, target in [("work_unit.sah", "in"), ("result.sah", result)]:
        (slot / name).write_text(f"<soft_link>../../projects/sky/{target}</soft_link>\n")
    (slot / "init_data.xml").write_text("<wu_name>in</wu_name>\n<ncpus>2.000000</ncpus>\n")
    return slot


def test_under_the_wrapper_trouble_of_the_host_is_waited_out(windows, tmp_path):
    project = tmp_path / "projects/sky"
    project.mkdir(parents=True)
    slot = slot_beside(project, result="unwritable/out")
    (slot / "stderr.txt").touch()
    with windows.start("starsieve", cwd=slot) as worker:
        try:
            wait_for(lambda: "trying again" in (slot / "stderr.txt").read_text())
            assert worker.poll() is None
        finally:
            worker.kill()


def test_the_windows_bundle_does_what_job_xml_tells_the_wrapper(windows, tmp_path):
    bundle = shutil.copytree(windows.bundle(), tmp_path / "projects/sky")
    task = ElementTree.parse(bundle / "job.xml").find("task")
    version = ElementTree.parse(bundle / "app_info.xml").find("app_version")
    assert {name.text for name in version.iter("open_name")} == {
        "job.xml",
        task.findtext("application"),
    }
    slot = slot_beside(bundle, result="out")

    command = (bundle / task.findtext("application"), *shlex.split(task.findtext("command_line")))
    for _ in range(2):  # the client may restart a task that has just finished
        run(*windows.emulator, *command, env=windows.environment, cwd=slot)
        assert digest_of(bundle / "out") == HASHES["tiny"]
        assert float((slot / task.findtext("fraction_done_filename")).read_text()) == 1
        assert (slot / task.findtext("checkpoint_filename")).exists()
    log = (slot / "stderr.txt").read_text()
    assert ", 2 threads" in log and "Restarted at 100.00" in log and "Spike count:" in log

    (bundle / "wrapper.exe").touch()
    assert "windows_x86_64__mt_windows" in stage(bundle, tmp_path / "app").stdout


def test_the_arm64_bundle_runs_a_task_from_anywhere(arm64, tmp_path):
    bundle = shutil.copytree(arm64.bundle(), tmp_path / "a bundle")
    assert (bundle / "libboinc_api.so.7").exists()
    shutil.copy(TINY, tmp_path / "work_unit.sah")
    run(*arm64.emulator, bundle / "starsieve", cwd=tmp_path)
    assert digest_of(tmp_path / "result.sah") == HASHES["tiny"]
    assert "searching with cpu (neon" in (tmp_path / "stderr.txt").read_text()
    assert "aarch64-unknown-linux-gnu__cpu" in stage(bundle, tmp_path / "app").stdout
