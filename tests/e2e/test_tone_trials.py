"""Seeded trials of the tone finder in production workunits, at one false alarm in each."""

import csv
import io
import math

import pytest
from programs import run

full = pytest.mark.full
TONES_A_WORKUNIT = 20


def trials(*args):
    return list(csv.DictReader(io.StringIO(run("tone_trials", *args).stdout)))


def planted(depth, workunits, snr):
    return trials("planted", depth, 1, workunits, TONES_A_WORKUNIT, snr)


@pytest.mark.parametrize(
    ("depth", "workunits", "snr"),
    [
        ("quick", 5, 0.65),
        pytest.param("quick", 25, 0.65, marks=full),
        pytest.param("deep", 5, 0.37, marks=full),
    ],
)
def test_half_the_tones_are_found_at(depth, workunits, snr):
    tones = planted(depth, workunits, snr)
    assert len(tones) == workunits * TONES_A_WORKUNIT
    assert {tone["rows"] for tone in tones} == {"0", "1"}
    assert sum(tone["rows"] == "1" for tone in tones) >= len(tones) / 2


@pytest.mark.parametrize(
    ("depth", "workunits", "snr"),
    [
        ("quick", 2, 2),
        ("quick", 2, 1000),
        *(pytest.param("quick", 5, snr, marks=full) for snr in (2, 5, 30, 1e4)),
        pytest.param("deep", 1, 2, marks=full),
    ],
)
def test_stated_errors_hold(depth, workunits, snr):
    tones = planted(depth, workunits, snr)
    assert {tone["rows"] for tone in tones} == {"1"}
    for column in ("freq_sigmas", "drift_sigmas", "snr_sigmas"):
        misses = [abs(float(tone[column])) for tone in tones]
        # Three standard deviations of an rms of so many.
        assert math.hypot(*misses) / math.sqrt(len(misses)) < 1 + 3 / math.sqrt(2 * len(misses))
        assert max(misses) < 4


@pytest.mark.parametrize(
    ("depth", "workunits"),
    [("quick", 10), pytest.param("quick", 100, marks=full), pytest.param("deep", 5, marks=full)],
)
def test_noise_gives_no_more_than_it_may(depth, workunits):
    rows = trials("noise", depth, 1000, workunits)
    assert len(rows) == workunits
    assert sum(int(row["tones"]) for row in rows) <= workunits
    assert {row["blanks_but_their_tracks"] for row in rows} == {"0"}
