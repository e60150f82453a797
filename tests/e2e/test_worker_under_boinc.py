"""The bundle, under the real BOINC client."""

import gzip
import shutil
import subprocess
import tarfile
import time

import pytest
from boinc_client import GPU_NUMBER, Client, Task, cpu_ticks, process_fields
from programs import BUILD, ROOT
from worker_runs import (
    ENDLESS,
    OVERFLOW,
    TINY,
    emulating,
    needs_boinc,
    needs_emulator,
    reference,
    wait_for,
)

pytestmark = needs_boinc


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    """The tarball, unpacked somewhere else."""
    made, unpacked = tmp_path_factory.mktemp("made"), tmp_path_factory.mktemp("a bundle")
    subprocess.run([ROOT / "scripts/bundle", "--build", BUILD, "-o", made], check=True)
    with tarfile.open(next(made.glob("*.tar.gz"))) as tarball:
        tarball.extractall(unpacked)
    shutil.rmtree(made)
    return next(unpacked.iterdir())


def test_the_bundle_takes_only_glibc_from_the_host(bundle):
    assert {"app_info.xml", "app_config.xml", "README.txt"} <= {f.name for f in bundle.iterdir()}
    for program in bundle.glob("starsieve*"):
        lines = subprocess.check_output(["ldd", program], text=True).splitlines()
        outside = {line.split()[0] for line in lines if "=>" in line and str(bundle) not in line}
        assert outside <= {"libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0"}


def test_whole_tasks(tmp_path, bundle):
    tiny = TINY.read_bytes()
    tasks = [
        Task("plain", tiny, "--backend cuda"),
        Task("gzipped", gzip.compress(tiny), "--nthreads 3"),
        Task("overflow", OVERFLOW.read_bytes()),
        Task("bad", tiny.replace(b"<nsamples>16384", b"<nsamples>NaN")),
    ]
    with Client(tmp_path, bundle, tasks) as client:
        config = client.project / "app_config.xml"
        config.write_text(config.read_text().replace("<avg_ncpus>1<", "<avg_ncpus>2<"))
        client.start()

        status, log = client.wait_for_end("plain")
        assert status == 0 and client.result("plain") == reference(TINY)
        assert ", 2 threads" in log and "given no NVIDIA GPU" in log and "Spike count:" in log

        status, log = client.wait_for_end("gzipped")
        assert status == 0 and client.result("gzipped") == reference(TINY)
        assert ", 3 threads" in log

        status, log = client.wait_for_end("overflow")
        assert status == 0 and client.result("overflow") == reference(OVERFLOW)
        assert "result_overflow" in log

        status, log = client.wait_for_end("bad")
        assert status % 256 == -6 % 256 and "SETI@home error -6" in log and "nsamples" in log


def has_checkpointed(task):
    return (
        float(task.get("CPU time at last checkpoint", 0)) > 0 and float(task["fraction done"]) > 0
    )


def is_idle(pid):
    before = cpu_ticks(pid)
    time.sleep(1)
    return cpu_ticks(pid) - before <= 2


def test_suspend_resume_quit_and_restart(tmp_path, bundle):
    # The exact back end is slow enough to be caught in mid-run, and the CPU's finishes quickly.
    settings = ("--set", "chirp_limit=40", "--set", "max_signals=100000")
    with Client(tmp_path, bundle, [Task("long", TINY.read_bytes(), " ".join(settings))]) as client:
        config = client.project / "app_config.xml"
        plain = config.read_text()
        flags = "<cmdline>--backend exact</cmdline></app_version>"
        config.write_text(plain.replace("</app_version>", flags, 1))
        client.start()
        pid = client.wait_until("long", has_checkpointed)["PID"]

        client.order("long", "suspend")
        wait_for(lambda: is_idle(pid))
        paused_at = float(client.wait_until("long", has_checkpointed)["fraction done"])
        client.order("long", "resume")
        resumed = client.wait_until("long", lambda task: float(task["fraction done"]) > paused_at)
        assert resumed["PID"] == pid

        client.quit()
        assert not process_fields(pid) and "asked the task to quit" in client.slot_log()
        config.write_text(plain)
        client.start()
        status, log = client.wait_for_end("long")
        assert status == 0 and "Restarted at" in log
        assert client.result("long") == reference(TINY, *settings)


def test_abort_and_a_dead_client(tmp_path, bundle):
    tasks = [Task(name, TINY.read_bytes(), " ".join(ENDLESS)) for name in ("aborted", "orphaned")]
    with Client(tmp_path, bundle, tasks) as client:
        client.start()
        started = {}
        for task in tasks:
            started[task.name] = client.wait_until(task.name, has_checkpointed)
            client.order(task.name, "suspend")  # the harder case, and it spares the CPU

        client.order("aborted", "abort")
        status, log = client.wait_for_end("aborted")
        assert status == 203 and "the client aborted the task" in log

        orphan = started["orphaned"]
        wait_for(lambda: is_idle(orphan["PID"]))
        client.process.kill()
        client.process.wait()
        wait_for(lambda: not process_fields(orphan["PID"]))
        assert "the client is gone" in client.slot_log(orphan["slot"])
        assert not (tmp_path / "slots" / orphan["slot"] / "boinc_finish_called").exists()


def test_a_full_disk_postpones_a_task(tmp_path, bundle):
    with Client(tmp_path, bundle, [Task("full", TINY.read_bytes())]) as client:
        (client.project / "full.out").symlink_to("/dev/full")
        client.start()
        client.wait_for_event("postponed for 180 seconds")
        assert "No space left" in client.slot_log()
        assert (tmp_path / "slots/0/state.sah").exists()


def gpu_client(folder, bundle):
    client = Client(folder, bundle, [Task("gpu", TINY.read_bytes(), plan_class="nvidia")])
    shutil.copy(BUILD / "starsieve-emulated", client.project / "starsieve")
    return client


@needs_emulator
def test_a_gpu_task_uses_the_device_that_it_was_given(tmp_path, bundle):
    with gpu_client(tmp_path, bundle) as client:
        client.start(emulating(cards=",".join("0" * (GPU_NUMBER + 1))))
        status, log = client.wait_for_end("gpu")
        assert status == 0 and client.result("gpu") == reference(TINY)
        assert f"searching with cuda (device {GPU_NUMBER}" in log and "the CPU" not in log


@needs_emulator
def test_a_gpu_task_whose_device_is_missing_is_postponed(tmp_path, bundle):
    with gpu_client(tmp_path, bundle) as client:
        client.start(emulating(cards="0"))
        client.wait_for_event("postponed for 180 seconds")
        assert f"device {GPU_NUMBER}" in client.slot_log()
        assert not (client.project / "gpu.out").exists()
