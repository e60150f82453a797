"""The files for a BOINC server, called as script_validator and script_assimilator call them."""

import gzip
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from programs import BUILD, ROOT, TEST_WUS, run

SERVER = ROOT / "boinc_glue" / "server"
GOOD = (TEST_WUS / "tiny.result").read_bytes()
YES, NO, LATER = 0, 1, 3


class Project:
    """A project's folder. Its daemons run in a folder beside bin/, by the names in daemons.xml."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(SERVER / "bin", folder / "bin")
        (folder / "bin" / "starsieve-validate").symlink_to(BUILD / "starsieve-validate")
        (folder / "tmp_host").mkdir()
        (folder / "upload").mkdir()
        commands = ElementTree.parse(SERVER / "daemons.xml").iter("cmd")
        self.words = [word for command in commands for word in shlex.split(command.text)]

    def upload(self, name, contents):
        path = self.folder / "upload" / name
        path.write_bytes(contents)
        return path

    def call(self, option, *args):
        program = self.words[self.words.index(option) + 1]
        return subprocess.run(
            shlex.join([f"../bin/{program}", *map(str, args)]),
            shell=True,
            cwd=self.folder / "tmp_host",
            env={**os.environ, "STARSIEVE_RESULTS": ""},
            check=False,
        ).returncode

    def filed(self):
        results = self.folder / "results"
        files = (path for path in results.rglob("*") if path.is_file())
        return {str(path.relative_to(results)): path.read_bytes() for path in files}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "my project")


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
    assert project.call("--init_script", project.folder / "upload" / "never_sent") == NO


def test_compare_accepts_only_a_strongly_similar_pair(project):
    good = project.upload("good", GOOD)
    for contents, status in [
        (gzip.compress(GOOD), YES),
        (GOOD.replace(b"best_spike>", b"spike>"), NO),
        (GOOD.replace(b"<decl>1.5<", b"<decl>2<"), NO),
        ((TEST_WUS / "staring.result").read_bytes(), NO),
    ]:
        assert project.call("--compare_script", good, project.upload("other", contents)) == status


def test_the_servers_own_trouble_is_transient(project):
    good, unmounted = project.upload("good", GOOD), project.folder / "unmounted" / "r"
    assert project.call("--init_script", unmounted) == LATER
    assert project.call("--compare_script", good, unmounted) == LATER
    validator = project.folder / "bin" / "starsieve-validate"
    for fault in ("kill -9 $$", "exit 5", "exit 127"):
        validator.unlink()
        validator.write_text(f"#!/bin/sh\n{fault}\n")
        validator.chmod(0o755)
        assert project.call("--init_script", good) == LATER
        assert project.call("--compare_script", good, good) == LATER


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


def test_the_assimilator_stops_rather_than_lose_a_result(project):
    assert project.call("--script", 8, project.folder / "upload" / "r") != 0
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


def test_a_bundle_is_staged_for_each_plan_class(tmp_path):
    bundle, app = tmp_path / "bundle", tmp_path / "apps" / "starsieve"
    bundle.mkdir()
    shutil.copy(sys.executable, bundle / "starsieve")
    (bundle / "app_info.xml").write_text("<api_version>7.20.5</api_version>\n<coproc></coproc>\n")
    for library in ("libfmt.so.9", "libcufft.so.12"):
        (bundle / library).write_text(library)
    command = [SERVER / "bin" / "starsieve-server-stage", bundle, app, "8.00"]
    subprocess.run(command, check=True)

    plan_classes = ElementTree.parse(SERVER / "plan_class_spec.xml").iter("name")
    folders = {folder.name.partition("__")[2]: folder for folder in (app / "8.00").iterdir()}
    assert set(folders) == {"", *(name.text for name in plan_classes)}
    for plan_class, folder in folders.items():
        version = ElementTree.parse(folder / "version.xml")
        listed = {name.text for name in version.iter("physical_name")}
        assert listed | {"version.xml"} == {path.name for path in folder.iterdir()}
        assert ("libcufft.so.12" in listed) == (plan_class == "cuda")
        assert version.findtext("file[copy_file]/logical_name") == "libfmt.so.9"
        assert version.findtext("api_version") == "7.20.5"
        assert len(version.findall("file/main_program")) == 1
    assert subprocess.run(command, check=False).returncode == 1
