"""The files for a BOINC server, called as script_validator and script_assimilator call them."""

import gzip
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from boinc_server import SERVER, Project, linux_bundle, stage, windows_bundle
from programs import BUILD, TEST_WUS, run
from worker_runs import PATIENCE, wait_for

GOOD = (TEST_WUS / "tiny.result").read_bytes()
YES, NO = 0, 1


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "my project") as made:
        yield made


def test_init_accepts_only_a_sound_result(project):
    for contents, status in [
        (GOOD, YES),
        (gzip.compress(GOOD), YES),
        ((TEST_WUS / "overflow.result").read_bytes(), YES),
        (GOOD[:-2000], NO),
        (b"", NO),
        (GOOD.replace(b"<mean_power>1<", b"<mean_power>nan<"), NO),
        (GOOD.replace(b">8.00<", b">8.90<"), NO),
    ]:
        assert project.call("--init_script", project.upload("r", contents)) == status


@pytest.mark.parametrize("seen_before", [False, True])
def test_a_result_that_was_never_uploaded_is_refused(project, seen_before):
    good = project.upload("r", GOOD)
    if seen_before:
        assert project.call("--init_script", good) == YES
        shutil.rmtree(good.parent)
    for folder in (good.parent, project.uploads / "3ff", project.uploads):
        assert project.call("--init_script", folder / "never_sent") == NO


def test_compare_accepts_only_a_strongly_similar_pair(project):
    good = project.upload("good", GOOD)
    for contents, status in [
        (gzip.compress(GOOD), YES),
        (GOOD.replace(b"best_spike>", b"spike>"), NO),
        (GOOD.replace(b"<decl>1.5<", b"<decl>2<"), NO),
        ((TEST_WUS / "staring.result").read_bytes(), NO),
    ]:
        assert project.call("--compare_script", good, project.upload("other", contents)) == status


@pytest.mark.parametrize(
    "left", ["nothing", "a mount point", "a mount point in use", "a dead link"]
)
def test_an_outage_of_the_upload_folder_is_waited_out(project, left):
    good, away = project.upload("good", GOOD), project.folder / "away"
    if left == "a mount point in use":
        assert project.call("--init_script", good) == YES
    project.uploads.rename(away)
    if left != "nothing":
        project.uploads.mkdir()
    if left == "a mount point in use":
        project.upload("sent meanwhile", GOOD)
    if left == "a dead link":
        good.parent.symlink_to(project.folder / "another disk")
    daemons = [project.start("--init_script", good), project.start("--compare_script", good, good)]
    wait_for(lambda: project.log().count(f"cannot reach {good}; waiting") == 2)
    assert [daemon.poll() for daemon in daemons] == [None, None]

    if left != "nothing":
        project.uploads.rename(project.folder / "bare")
    away.rename(project.uploads)
    assert [daemon.wait(PATIENCE) for daemon in daemons] == [YES, YES]


@pytest.mark.parametrize("fault", ["kill -9 $$", "exit 5", "exit 127", "exit 1"])
def test_a_broken_validator_is_waited_out(project, fault):
    good = project.upload("good", GOOD)
    project.replace_validator(fault)
    daemon = project.start("--compare_script", good, good)
    wait_for(lambda: "starsieve-validate ended with status" in project.log())
    assert daemon.poll() is None
    project.replace_validator(f'exec "{BUILD}/starsieve-validate" "$@"')
    assert daemon.wait(PATIENCE) == YES


def test_an_outage_just_as_the_validator_opens_the_file_is_no_refusal(project):
    good, real = project.upload("good", GOOD), BUILD / "starsieve-validate"
    project.replace_validator(
        f'mkdir ../once || exec "{real}" "$@"\n'
        f'mv ../upload ../away; "{real}" "$@"; status=$?; mv ../away ../upload; exit $status'
    )
    assert project.call("--init_script", good) == YES


@pytest.mark.parametrize("cause", ["bin/stop", "a signal", "wrong arguments"])
def test_a_wait_that_has_to_end_stops_the_daemon_without_an_answer(project, cause):
    result = project.folder / "unmounted" / "1f" / "r"
    daemon = project.start("--init_script", *[result] * (2 if cause == "wrong arguments" else 1))
    if cause != "wrong arguments":
        wait_for(lambda: "waiting" in project.log())
    if cause == "bin/stop":
        (project.folder / "stop_daemons").touch()
    if cause == "a signal":
        os.killpg(daemon.pid, signal.SIGHUP)
    assert daemon.wait(PATIENCE) == -signal.SIGKILL
    assert "stopping script_validator" in project.log()


def test_each_canonical_result_is_filed_once(project):
    result = project.upload("r", GOOD)
    with ThreadPoolExecutor(6) as calls:
        assert set(calls.map(lambda _: project.call("--script", 12345, result), range(6))) == {0}
    assert project.call("--script", 12345, project.upload("r", b"changed")) == 0
    result.unlink()  # by the server's file deleter
    assert project.call("--script", 12345, result) == 0
    assert project.filed() == {"12/12345.result": GOOD}


def test_a_failed_workunit_is_recorded_once(project):
    for _ in range(2):
        assert project.call("--script", "--error", 4, "sky.7", 7, 0) == 0
    assert project.filed() == {"0/7.error": b"name: sky.7\nerror_mask: 4\nbatch: 0\n"}


def test_a_failed_workunit_is_recorded_for_an_older_server(project):
    assert project.call("--script", "--error", 4, 7) == 0
    assert project.filed() == {"0/7.error": b"error_mask: 4\n"}


def test_the_assimilator_stops_rather_than_lose_a_result(project):
    assert project.call("--script", 8, project.uploads / "r") != 0
    assert project.call("--script", "eight", project.upload("r", GOOD)) != 0
    assert project.filed() == {}
    assert project.call("--script", 8, project.upload("r", GOOD)) == 0
    assert project.filed() == {"0/8.result": GOOD}


def test_templates_name_the_workers_files_and_cover_a_production_workunit():
    workunit = ElementTree.parse(SERVER / "templates" / "starsieve_in.xml").find("workunit")
    result = ElementTree.parse(SERVER / "templates" / "starsieve_out.xml").find("result")
    assert workunit.findtext("file_ref/open_name") == "work_unit.sah"
    assert result.findtext("file_ref/open_name") == "result.sah"
    threads = ElementTree.parse(SERVER / "plan_class_spec.xml").findtext("*/max_threads")
    settings = "--set", "chirp_limit=100", "--set", "max_signals=30", "--threads", threads
    lines = run("starsieve", "--estimate", TEST_WUS / "large_tracking.wu", *settings).stdout
    estimates = dict(line.split(": ") for line in lines.splitlines())
    for bound in ("rsc_fpops_bound", "rsc_memory_bound", "rsc_disk_bound"):
        assert float(workunit.findtext(bound)) >= float(estimates[bound])


def test_a_gpu_task_reserves_as_much_cpu_on_a_server_as_in_a_bundle():
    plan_class = ElementTree.parse(SERVER / "plan_class_spec.xml").find("plan_class[cuda]")
    line = f"<plan_class>nvidia</plan_class>\n    <avg_ncpus>{plan_class.findtext('avg_ncpus')}<"
    for name in ("app_info.xml.in", "app_config.xml.in"):
        assert line in (SERVER.parent / "volunteer" / name).read_text()


def staged_files(folder):
    """From the name that a task knows to the name on the server."""
    version = ElementTree.parse(folder / "version.xml")
    files = {
        file.findtext("logical_name")
        or ("main" if file.find("main_program") is not None else name): name
        for file in version.iter("file")
        if (name := file.findtext("physical_name"))
    }
    assert {*files.values(), "version.xml"} == {path.name for path in folder.iterdir()}
    return files


def test_bundles_are_staged_for_each_platform_and_plan_class(tmp_path):
    app, linux = tmp_path / "apps" / "starsieve", linux_bundle(tmp_path)
    stage(linux, app)
    stage(windows_bundle(tmp_path), app)

    folders = {folder.name.partition("__")[2]: folder for folder in (app / "8.00").iterdir()}
    plan_classes = ElementTree.parse(SERVER / "plan_class_spec.xml").iter("name")
    assert set(folders) == {"", *(name.text for name in plan_classes)}
    assert {name: set(staged_files(folder)) for name, folder in folders.items()} == {
        "cpu": {"main", "libfmt.so.9"},
        "mt": {"main", "libfmt.so.9"},
        "cuda": {"main", "libfmt.so.9", "libcufft.so.12", "libnvJitLink.so.13"},
        "": {"main", "starsieve.exe", "job.xml"},
        "mt_windows": {"main", "starsieve.exe", "job.xml"},
    }
    assert (folders[""] / staged_files(folders[""])["main"]).read_text() == "wrapper.exe"
    version = ElementTree.parse(folders["cpu"] / "version.xml")
    assert version.findtext("file[copy_file]/logical_name") == "libfmt.so.9"
    assert version.findtext("api_version") == "7.20.5"
    assert "must not change" in stage(linux, app, status=1).stderr


def test_a_bundle_without_cufft_gets_no_cuda_class_and_a_warning(tmp_path):
    bundle = linux_bundle(tmp_path)
    (bundle / "libcufft.so.12").unlink()
    assert "--with-cufft" in stage(bundle, tmp_path / "app").stderr
    assert {path.name.partition("__")[2] for path in tmp_path.glob("app/8.00/*")} == {"cpu", "mt"}


def test_a_windows_bundle_is_not_staged_without_the_wrapper(tmp_path):
    bundle = windows_bundle(tmp_path)
    (bundle / "wrapper.exe").unlink()
    assert "has no wrapper.exe" in stage(bundle, tmp_path / "app", status=1).stderr
