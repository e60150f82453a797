"""What the tests of the worker share: quick searches, their reference bytes, and waiting."""

import functools
import os
import re
import time

import pytest
from programs import BUILD, TEST_WUS, run

PATIENCE = 180  # seconds, after which a wait counts as a hang
TINY = TEST_WUS / "tiny.wu"
OVERFLOW = TEST_WUS / "overflow.wu"
# With these, tiny.wu reports several hundred kilobytes of signals, spread over all its steps.
BUSY = ("--set", "spike_thresh=8", "--set", "max_signals=100000")
# With these, it keeps the exact back end busy for minutes.
ENDLESS = ("--backend", "exact", "--set", "chirp_limit=400", "--set", "max_signals=10000000")

needs_emulator = pytest.mark.skipif(
    not (BUILD / "starsieve-emulated").exists(), reason="this build has no CUDA emulator"
)
needs_boinc = pytest.mark.skipif(
    "#define HAVE_BOINC 1" not in (BUILD / "config.h").read_text(), reason="built without BOINC"
)


@functools.cache
def reference(workunit, *settings):
    """The result of an unbroken run."""
    return run("starsieve", workunit, "-o", "-", "--backend", "cpu", *settings).stdout


def stats(stderr):
    return dict(re.findall(r"^(\w+): (.*)$", stderr, re.MULTILINE))


def emulating(**variables):
    """An environment for starsieve-emulated, as in emulating(fault="nan")."""
    return os.environ | {f"STARSIEVE_EMULATOR_{k.upper()}": str(v) for k, v in variables.items()}


def wait_for(condition, pause=0.02, seconds=PATIENCE):
    """Returns the first true value. The limit is only there to end a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value
