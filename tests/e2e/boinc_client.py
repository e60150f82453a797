"""Runs tasks under the real BOINC client, offline, in a private folder.

There is no server: the tasks are written straight into the client's state, and its network is off.
"""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path

from worker_runs import PATIENCE, wait_for

GPU_NUMBER = 3

CC_CONFIG = f"""<cc_config><options>
<no_info_fetch>1</no_info_fetch>
<dont_contact_ref_site>1</dont_contact_ref_site>
<skip_cpu_benchmarks>1</skip_cpu_benchmarks>
<allow_multiple_clients>1</allow_multiple_clients>
<no_alt_platform>1</no_alt_platform>
<no_priority_change>1</no_priority_change>
<ncpus>16</ncpus>
<coproc><type>NVIDIA</type><count>1</count><device_nums>{GPU_NUMBER}</device_nums></coproc>
</options></cc_config>
"""

PREFERENCES = """<global_preferences>
<disk_interval>1</disk_interval>
<leave_apps_in_memory>1</leave_apps_in_memory>
</global_preferences>
"""


@dataclass
class Task:
    name: str
    workunit: bytes
    flags: str = ""
    plan_class: str = ""

    def xml(self, url):
        return f"""<file><name>{self.name}.in</name><status>1</status></file>
<file><name>{self.name}.out</name><max_nbytes>1e8</max_nbytes><upload_url>{url}</upload_url></file>
<workunit><name>{self.name}</name><app_name>setiathome_v8</app_name>
<version_num>800</version_num><command_line>{self.flags}</command_line>
<rsc_fpops_est>1e12</rsc_fpops_est><rsc_fpops_bound>1e18</rsc_fpops_bound>
<rsc_memory_bound>1e8</rsc_memory_bound><rsc_disk_bound>1e8</rsc_disk_bound>
<file_ref><file_name>{self.name}.in</file_name><open_name>work_unit.sah</open_name></file_ref>
</workunit>
<result><name>{self.name}</name><wu_name>{self.name}</wu_name><state>2</state>
<platform>{os.uname().machine}-pc-linux-gnu</platform><version_num>800</version_num>
<plan_class>{self.plan_class}</plan_class><report_deadline>4e9</report_deadline>
<file_ref><file_name>{self.name}.out</file_name><open_name>result.sah</open_name></file_ref>
</result>
"""


class Client:
    def __init__(self, folder, bundle, tasks):
        self.folder = folder
        self.process = None
        # The project's address is a port that is held here, and never listens.
        self.port = socket.socket()
        self.port.bind(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.port.getsockname()[1]}/"
        name = f"127.0.0.1_{self.port.getsockname()[1]}"
        self.project = folder / "projects" / name
        shutil.copytree(bundle, self.project)
        for task in tasks:
            (self.project / f"{task.name}.in").write_bytes(task.workunit)
        master = f"<master_url>{self.url}</master_url>"
        (folder / "cc_config.xml").write_text(CC_CONFIG)
        (folder / "global_prefs_override.xml").write_text(PREFERENCES)
        (folder / f"account_{name}.xml").write_text(
            f"<account>\n{master}\n<authenticator>x</authenticator>\n</account>\n"
        )
        (folder / "client_state.xml").write_text(
            f"<client_state>\n<project>{master}</project>\n"
            + "".join(task.xml(self.url) for task in tasks)
            + "<user_run_request>1</user_run_request>\n<user_gpu_request>1</user_gpu_request>\n"
            + "<user_network_request>3</user_network_request>\n</client_state>\n"
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)  # the client and its tasks
            self.process.wait()
            print((self.folder / "client.log").read_text())
        self.port.close()

    def start(self, env=None):
        with (self.folder / "client.log").open("a") as log:
            self.process = subprocess.Popen(
                ["boinc", "--dir", self.folder, "--gui_rpc_unix_domain"],
                stdout=log,
                stderr=log,
                env=env,
                start_new_session=True,
            )

    def quit(self):
        self.command("--quit")
        self.process.wait(PATIENCE)

    def command(self, *args):
        command = ["boinccmd", "--unix_domain", *args]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True).stdout

    def order(self, task, action):
        self.command("--task", self.url, task, action)

    def wait_until(self, task, condition):
        """Returns what the client says of the task, once `condition` holds for that."""

        def look():
            assert self.process.poll() is None, "the client has ended"
            for block in self.command("--get_tasks").split("-----------"):
                fields = dict(re.findall(r"^ +([^:\n]+): (.*)$", block, re.MULTILINE))
                if fields.get("name") == task and condition(fields):
                    return fields
            return None

        return wait_for(look, pause=0.3)

    def wait_for_end(self, task):
        """Returns the task's exit status and its stderr, as the client would report them."""

        def look():
            with contextlib.suppress(FileNotFoundError):  # while the client swaps in a new one
                state = (self.folder / "client_state.xml").read_text()
                for result in state.split("<result>")[1:]:
                    if f"<name>{task}</name>" in result and "<stderr_out>" in result:
                        return result.partition("</result>")[0]
            return None

        result = wait_for(look, pause=0.3)
        return int(re.search(r"<exit_status>(-?\d+)", result)[1]), result

    def wait_for_event(self, text):
        wait_for(lambda: text in (self.folder / "client.log").read_text(), pause=0.3)

    def result(self, task):
        return (self.project / f"{task}.out").read_text()

    def slot_log(self, slot=0):
        with contextlib.suppress(FileNotFoundError):
            return (self.folder / f"slots/{slot}/stderr.txt").read_text()
        return ""


def process_fields(pid):
    """Those of /proc/PID/stat from the state on, or none once the process has ended."""
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return [] if fields[0] == "Z" else fields
    return []


def cpu_ticks(pid):
    return sum(map(int, process_fields(pid)[11:13]))
