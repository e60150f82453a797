"""What ./configure makes of the CUDA options, tried on a project that holds nothing else."""

import os
import re
import shutil
import subprocess

import pytest
from programs import BUILD, ROOT

CONFIGURE_AC = """\
AC_INIT([probe], [1])
AC_CONFIG_HEADERS([config.h])
m4_define([AM_CONDITIONAL])
m4_include([cuda.m4])
AC_LANG([C++])
STARSIEVE_CUDA
AC_OUTPUT
echo "summary: $cuda_summary"
echo "flags: $NVCC_DEBUG_FLAGS $NVCC_TARGET_FLAGS"
"""
MAKEFILE = (BUILD / "Makefile").read_text() if (BUILD / "Makefile").exists() else ""
NVCC = "".join(re.findall(r"^NVCC = (.*)", MAKEFILE, re.MULTILINE))
needs_toolkit = pytest.mark.skipif(not NVCC, reason="the build has no CUDA")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "configure.ac").write_text(CONFIGURE_AC)
    shutil.copy(ROOT / "m4" / "cuda.m4", folder)
    subprocess.run("autoconf && autoheader", shell=True, cwd=folder, check=True)
    return folder


@pytest.fixture
def configure(project, tmp_path):
    def run(*args, status=0, nvcc=NVCC):
        done = subprocess.run(
            [project / "configure", *args],
            cwd=tmp_path,
            env={**os.environ, "NVCC": nvcc, "PATH": f"{tmp_path}:{os.environ['PATH']}"},
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout + (tmp_path / "config.h").read_text()

    return run


def fake_program(path, output):
    path.write_text(f"#!/bin/sh\nprintf '{output}'\n")
    path.chmod(0o755)
    return str(path)


def targets(output):
    return re.findall(r"#define STARSIEVE_CUDA_(?:NATIVE|PTX)_TARGETS *(.*)", output)


def test_a_missing_toolkit_is_an_error_when_it_was_named(configure, tmp_path):
    message = configure(f"--with-cuda={tmp_path}", status=1, nvcc="")
    assert f"no nvcc in {tmp_path}/bin" in message and "--without-cuda" in message


def test_an_old_toolkit_is_passed_over_unless_cuda_was_asked_for(configure, tmp_path):
    nvcc = fake_program(tmp_path / "nvcc", "Cuda compilation tools, release 11.8, V11.8.89\\n")
    output = configure(nvcc=nvcc)
    assert re.search(r"summary: no .*11\.8.*CUDA 12", output) and "define HAVE_CUDA" not in output
    assert "CUDA 12 or later" in configure("--with-cuda-arch=86", status=1, nvcc=nvcc)


@needs_toolkit
def test_a_list_gets_ptx_for_its_highest_target(configure):
    output = configure("--with-cuda-arch=90,7.5,sm_86", "--enable-cuda-debug")
    assert targets(output) == ["75,86,90", "90"]
    assert re.search(r"flags: -G .*arch=compute_90,code=compute_90", output)


@needs_toolkit
@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("--with-cuda-arch=86,990", r"sm_990.*newer toolkit.*builds for: .*86"),
        pytest.param("--with-cuda-arch=35", "before Maxwell", marks=pytest.mark.full),
        pytest.param("--with-cuda-arch=ampere", "'ampere'.*75,86,90", marks=pytest.mark.full),
        pytest.param("NVCCFLAGS=-arch=sm_990", "refuses NVCCFLAGS.*990", marks=pytest.mark.full),
    ],
)
def test_a_target_that_the_toolkit_lacks_fails_with_the_reason(configure, option, reason):
    assert re.search(reason, configure(option, status=1), re.DOTALL)


@needs_toolkit
@pytest.mark.full
def test_pascal_is_built_or_sent_to_cuda_12(configure):
    if "sm_61" in subprocess.check_output(f"{NVCC} --list-gpu-code", shell=True, text=True):
        assert targets(configure("--with-cuda-arch=50,61")) == ["50,61", "61"]
    else:
        assert "need CUDA 12" in configure("--with-cuda-arch=50,61", status=1)


@needs_toolkit
@pytest.mark.full
def test_raw_flags_replace_the_default_and_still_get_ptx(configure):
    output = configure("NVCCFLAGS=-gencode arch=compute_80,code=sm_86")
    assert targets(output) == ["86", "86"] and "flags: -lineinfo" in output
    assert targets(configure("NVCCFLAGS=-gencode=arch=compute_80,code=compute_80")) == ["", "80"]


@needs_toolkit
@pytest.mark.full
def test_the_named_lists(configure, tmp_path):
    native, ptx = targets(configure())
    assert {"75", "80", "86", "89", "90"} <= set(native.split(",")) and native.endswith(ptx)
    known = subprocess.check_output(f"{NVCC} --list-gpu-code", shell=True, text=True)
    assert set(re.findall(r"sm_(\d+0)\b", known)) <= set(native.split(","))  # 110 among them
    majors = targets(configure("--with-cuda-arch=all-major"))[0].split(",")
    assert {"80", "90"} <= set(majors) and "86" not in majors

    fake_program(tmp_path / "nvidia-smi", "8.9\\n7.5\\n8.9\\n")
    assert targets(configure("--with-cuda-arch=native")) == ["75,89", "89"]
    fake_program(tmp_path / "nvidia-smi", "No devices were found\\n")
    assert "shows no card" in configure("--with-cuda-arch=native", status=1)
