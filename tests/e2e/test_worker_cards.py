"""A folder of workunits on one emulated card, and on several."""

import json
import shutil

import pytest
from programs import run
from worker_runs import OVERFLOW, TINY, emulating, needs_emulator, reference, stats

pytestmark = needs_emulator
COPIES = 6


def search_copies(folder, *args, copies=COPIES, status=0, **machine):
    """Returns stderr and the emulator's counters, once every result has the CPU's bytes."""
    cases = {f"{i}": (TINY, OVERFLOW)[i % 3 == 2] for i in range(copies)}
    (folder / "in").mkdir(parents=True)
    for name, workunit in cases.items():
        shutil.copy(workunit, folder / "in" / f"{name}.wu")
    environment = emulating(counters=folder / "counters.json", **machine)
    common = (folder / "in", "-o", folder / "out", "--stats", "--threads", 1)
    done = run("starsieve-emulated", *common, *args, env=environment, status=status)
    for name, workunit in cases.items() if status == 0 else ():
        assert (folder / "out" / f"{name}.result").read_text() == reference(workunit)
    return done.stderr, json.loads((folder / "counters.json").read_text())


def test_a_second_workunit_of_a_kind_needs_no_new_plan(tmp_path):
    _, one = search_copies(tmp_path / "one", "--backend", "cuda", copies=1, cards="0,0")
    _, two = search_copies(tmp_path / "two", "--backend", "cuda", copies=2, cards="0,0")
    assert 0 < one["plans"] == two["plans"]
    assert list(two["launches_by_card"]) == ["0"] and two["device_bytes"] == 0


def test_all_takes_every_card_that_can_be_used(tmp_path):
    cards = "35,0,0:4,200"
    stderr, counters = search_copies(tmp_path, "--backend", "cuda", "--device", "all", cards=cards)
    assert list(counters["launches_by_card"]) == ["1", "3"]
    assert stats(stderr)["fallbacks"] == "0"


@pytest.mark.parametrize("fault", ["lost@30", "wrong_peaks@30", "out_of_memory@30"])
def test_a_card_that_fails_leaves_its_work_to_the_other(tmp_path, fault):
    machine = {"cards": "0,0", "faulty_card": 0, "fault": fault}
    stderr, _ = search_copies(tmp_path, "--backend", "cuda", "--device", "all", copies=3, **machine)
    assert "cpu" not in stats(stderr)["backends"]
    if fault != "out_of_memory@30":
        assert stderr.count("going on with another GPU: device 0") == 1


def test_when_every_card_fails_auto_takes_the_cpu_and_cuda_fails(tmp_path):
    machine = {"cards": "0,0", "fault": "lost@30", "copies": 3}
    stderr, _ = search_copies(tmp_path / "auto", "--device", "all", **machine)
    assert stderr.count(" the CPU: ") == 1
    search_copies(tmp_path / "cuda", "--device", "all", "--backend", "cuda", status=6, **machine)


def test_the_self_test_of_all_fails_if_any_card_does():
    environment = emulating(cards="0,35,0", fault="nan")
    done = run("starsieve-emulated", "--self-test", "--device", "all", env=environment, status=6)
    assert done.stdout.count("Self-test FAILED") == 2 and "(device 2," in done.stdout
