"""A stand-in for a BOINC project's folder, its daemons, and the bundles that are staged there."""

import os
import shlex
import shutil
import signal
import subprocess
from xml.etree import ElementTree

from programs import BUILD, ROOT, run
from worker_runs import PATIENCE

SERVER = ROOT / "boinc_glue" / "server"


class Project:
    """Its daemons run in a folder beside bin/, and call the programs that daemons.xml names."""

    def __init__(self, folder):
        self.folder = folder
        self.uploads = folder / "upload"
        self.daemons = []
        shutil.copytree(SERVER / "bin", folder / "bin")
        (folder / "bin" / "starsieve-validate").symlink_to(BUILD / "starsieve-validate")
        commands = [each.text for each in ElementTree.parse(SERVER / "daemons.xml").iter("cmd")]
        self.commands = [shlex.split(command) for command in commands]
        for daemon, *_ in self.commands:
            (folder / "bin" / daemon).symlink_to(shutil.which("bash"))
        (folder / "tmp_host").mkdir()
        self.uploads.mkdir()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for daemon in self.daemons:
            if daemon.poll() is None:
                os.killpg(daemon.pid, signal.SIGKILL)
                daemon.wait()

    def upload(self, name, contents):
        path = self.uploads / "2a" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(contents)
        return path

    def start(self, option, *args):
        """A daemon that calls once, through a shell, and exits with the answer.

        Like the real ones, it outlives a SIGHUP until its work is done.
        """
        words = next(words for words in self.commands if option in words)
        call = shlex.join([f"../bin/{words[words.index(option) + 1]}", *map(str, args)])
        shell = 'trap : HUP; sh -c "trap : HUP; $0; exit"; exit'
        with (self.folder / "log").open("a") as log:
            daemon = subprocess.Popen(
                [f"../bin/{words[0]}", "-c", shell, call],
                cwd=self.folder / "tmp_host",
                env={**os.environ, "STARSIEVE_RESULTS": ""},
                stderr=log,
                start_new_session=True,
            )
        self.daemons.append(daemon)
        return daemon

    def call(self, option, *args):
        return self.start(option, *args).wait(PATIENCE)

    def log(self):
        return (self.folder / "log").read_text()

    def replace_validator(self, commands):
        draft = self.folder / "draft"
        draft.write_text(f"#!/bin/sh\n{commands}\n")
        draft.chmod(0o755)
        draft.replace(self.folder / "bin" / "starsieve-validate")

    def filed(self):
        results = self.folder / "results"
        files = (path for path in results.rglob("*") if path.is_file())
        return {str(path.relative_to(results)): path.read_bytes() for path in files}


def folder_of_names(folder, *names):
    folder.mkdir()
    for name in names:
        (folder / name).write_text(name)
    return folder


def linux_bundle(parent):
    bundle = folder_of_names(
        parent / "linux", "libfmt.so.9", "libcufft.so.12", "libnvJitLink.so.13"
    )
    (bundle / "starsieve").write_bytes(b"\x7fELF".ljust(18, b"\0") + b"\x3e\0GLIBC_2.34\0")
    (bundle / "starsieve").chmod(0o755)
    (bundle / "app_info.xml").write_text("<api_version>7.20.5</api_version>\n<coproc></coproc>\n")
    return bundle


def windows_bundle(parent):
    names = ("starsieve.exe", "wrapper.exe", "job.xml", "app_info.xml")
    return folder_of_names(parent / "windows", *names)


def stage(bundle, app, status=0):
    return run(SERVER / "bin" / "starsieve-server-stage", bundle, app, "8.00", status=status)
