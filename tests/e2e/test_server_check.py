"""starsieve-server-check passes a project that was set up as the docs say, and names each fault."""

import gzip
import re
import shutil

import pytest
from boinc_server import SERVER, Project, linux_bundle, stage, windows_bundle
from programs import TEST_WUS, run

VERSIONS = "apps/starsieve/8.00"
LINUX = f"{VERSIONS}/x86_64-pc-linux-gnu"
CLASSES, INPUT = "plan_class_spec.xml", "templates/starsieve_in.xml"


@pytest.fixture(scope="module")
def sound_project(tmp_path_factory):
    parent = tmp_path_factory.mktemp("sound")
    folder = Project(parent / "project").folder
    shutil.copytree(SERVER / "templates", folder / "templates")
    shutil.copy(SERVER / CLASSES, folder)
    usual = "".join(
        f"<daemon><cmd>{name} -d 3</cmd></daemon>"
        for name in ("feeder", "transitioner", "file_deleter")
    )
    daemons = (SERVER / "daemons.xml").read_text().replace("<daemons>", f"<daemons>{usual}")
    (folder / "config.xml").write_text(
        f'<?xml version="1.0" ?>\n<boinc>{(SERVER / "config.xml").read_text()}{daemons}</boinc>'
    )
    (folder / "project.xml").write_text(
        "<boinc><platform><name>x86_64-pc-linux-gnu</name></platform>"
        "<platform><name>windows_x86_64</name></platform><app><name>starsieve</name></app></boinc>"
    )
    for bundle in (linux_bundle(parent), windows_bundle(parent)):
        stage(bundle, folder / "apps/starsieve")
    (folder / "download/1f").mkdir(parents=True)
    for name in ("tiny.wu", "tracking_8bit.wu"):
        shutil.copy(TEST_WUS / name, folder / "download/1f")
    return folder


@pytest.fixture
def folder(tmp_path, sound_project):
    return shutil.copytree(sound_project, tmp_path / "my project", symlinks=True)


def faults(folder, status=1):
    return run(SERVER / "bin/starsieve-server-check", folder, status=status).stdout


def test_a_sound_project_passes(folder):
    assert "nothing missing or wrong" in faults(folder, status=0)


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("config.xml", "per_wu>1<", "per_wu>0<", "can validate itself"),
        ("config.xml", "<config>", "<config><upload_dir>/no/such</upload_dir>", "/no/such: this"),
        ("config.xml", "<cmd>script_v", "<disabled/><cmd>script_v", "no script_validator is"),
        ("config.xml", "starsieve-server-compare", "cmp", "needs --compare_script"),
        ("config.xml", "feeder -d 3", "sample_trivial_validator -app starsieve", "also takes"),
        ("config.xml", "</boinc>", "", "config.xml: this is no XML"),
        ("project.xml", ">starsieve<", ">setiathome_v8<", "no application starsieve"),
        ("project.xml", "windows_x86_64", "other", "no platform windows_x86_64"),
        (INPUT, "2e18", "2e15", "<rsc_fpops_bound> has to be at least 6e+17"),
        (INPUT, "<min_quorum>2", "<min_quorum>1", "no result is compared"),
        ("templates/starsieve_out.xml", "result.sah", "out", "has to be result.sah"),
        (CLASSES, ">236<", ">231<", "class cpu needs <min_libc_version>234<"),
        (CLASSES, "<avg_ncpus>0.25</avg_ncpus>", "", "class cuda needs <avg_ncpus>"),
        (CLASSES, "<name>mt_windows<", "<name>other<", "has no class mt_windows"),
        (f"{LINUX}__cuda/version.xml", "libcufft.so.12", "version.xml", "it has no cuFFT"),
    ],
)
def test_a_wrong_setting_is_named(folder, file, old, new, named):
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    assert named in faults(folder)


def test_all_that_is_missing_is_named_at_once(folder):
    missing = ["bin/starsieve-server-lib.sh", "bin/starsieve-server-init", INPUT, CLASSES]
    for file in (*missing, f"{VERSIONS}/windows_x86_64/starsieve_8.00_windows_x86_64.exe"):
        (folder / file).unlink()
    (folder / "bin/starsieve-server-compare").chmod(0o644)
    (folder / f"{LINUX}__cpu").rename(folder / LINUX)
    (folder / ".starsieve-upload").touch()
    (folder / "results").touch()
    found = faults(folder)
    assert all(f"{file}: " in found for file in missing)
    for named in (
        ".exe is missing",
        "not executable",
        "no plan class",
        "unmounted",
        "cannot write",
    ):
        assert named in found


@pytest.mark.parametrize(
    ("name", "pack"), [("tiny.wu", bytes), ("tracking_8bit.wu", gzip.compress)]
)
def test_a_workunit_of_zeros_is_named(folder, name, pack):
    whole = (TEST_WUS / name).read_bytes()
    head, samples, tail = re.fullmatch(
        rb"(?s)(.*?<data length[^>]*>)(.*)(</data>.*)", whole
    ).groups()
    constant = b"\x88" * len(samples) if b"binary" in head else re.sub(rb"[^\n]", b"H", samples)
    (folder / "download/1f/zeros").write_bytes(pack(head + constant + tail))
    assert re.fullmatch("download/1f/zeros: all its samples are the same.*\n", faults(folder))
