"""The emulated CUDA screen gives the judge's very bytes, and does the screening itself."""

import pytest
from programs import MORE_CASES, SMALL_CASES, TEST_WUS, run
from worker_runs import emulating, needs_emulator, stats

pytestmark = needs_emulator


def screen_as_the_judge_does(workunit, **machine):
    """Returns the run's counts, once its bytes have matched with no fallback."""
    common = (workunit, "-o", "-", "--threads", "1")
    cuda = run(
        "starsieve-emulated", *common, "--backend", "cuda", "--stats", env=emulating(**machine)
    )
    assert cuda.stdout == run("starsieve", *common, "--backend", "exact").stdout
    counts = stats(cuda.stderr)
    assert counts["backends"].startswith("cuda (")
    assert counts["fallbacks"] == "0"
    assert int(counts["probes"]) > 0
    return counts


@pytest.mark.parametrize("workunit", SMALL_CASES, ids=lambda path: path.stem)
def test_small_cases(workunit):
    counts = screen_as_the_judge_does(workunit)
    # Until the first Gaussian is fitted, nearly every series has to be nominated.
    assert int(counts["nominated"]) < 0.2 * int(counts["rows"])


@pytest.mark.full
def test_production_size_tracking_nominates_under_a_thousandth():
    counts = screen_as_the_judge_does(TEST_WUS / "large_tracking.wu")
    assert int(counts["nominated"]) < 0.001 * int(counts["rows"])


@pytest.mark.full
@pytest.mark.parametrize("name", ["arecibo_drift", "overflow_mixed"])
def test_production_size_recordings(name):
    workunit = MORE_CASES / "quick" / f"{name}.wu"
    if not workunit.exists():
        pytest.skip("set STARSIEVE_CASES to a folder of further cases")
    screen_as_the_judge_does(workunit)
