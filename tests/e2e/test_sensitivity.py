"""Signals just over their thresholds, at the worst places for each shortcut, are never missed.

docs/sensitivity.md has the method. With -s, the full tests print the counts in its tables.
"""

import zlib
from collections import Counter, defaultdict

import pytest
from programs import MORE_CASES, run
from sensitivity_scenes import IN_GENERATED_NOISE, IN_REAL_NOISE, QUICK, Route
from worker_runs import needs_emulator

KINDS = ["spike", "autocorr", "gaussian", "pulse", "triplet"]
NEEDS = {"cpu": (), "cuda": needs_emulator}
SCREENS = [pytest.param(screen, marks=marks) for screen, marks in NEEDS.items()]
COARSE_STAGE = {"spike": "coarse spikes", "autocorr": "coarse autocorrelations"}
RECORDINGS = [
    MORE_CASES / name
    for name in (
        "full/arecibo_drift.wu",
        "full/green_bank.wu",
        "full/arecibo_tracking.wu",
        "other/fast_quiet.wu",
        "full/green_bank_l_band.wu",
    )
]
needs_recordings = pytest.mark.skipif(
    not all(path.exists() for path in RECORDINGS),
    reason="set STARSIEVE_CASES to a folder of further cases",
)


def recordings_for(kind):
    """FAST's has an autocorrelation of its own in every spectrum, which would hide planted ones."""
    return [path for path in RECORDINGS if kind != "autocorr" or path.stem != "fast_quiet"]


def assert_cpu_took_its_route(scene, counts):
    if scene.route is Route.SAFE:
        assert counts["safe path"] > 0
    elif scene.route is Route.LADDER:
        assert counts["float spectra"] == 0
        assert counts["safe path"] < counts[COARSE_STAGE[scene.kind]] / 10
        if scene.place == "between_rates":
            assert counts["spectrum checks"] < counts["rows"] / 3
    elif scene.route is Route.WATERFALL:
        assert counts["interpolation"] > 0
        assert counts["float spectra"] == 0
    else:
        assert counts["float spectra"] > 0
    if scene.kind == "gaussian":
        assert 0 < counts["gaussian checks"] < counts["rows"] / 10
    if scene.kind == "pulse" and scene.route is not Route.SAFE:
        assert counts["folding"] > 0
        if scene.deep_folds:
            assert counts["comb folds"] > 0
            assert counts["sparse folds"] > 0


def assert_cuda_took_its_route(scene, counts):
    if scene.route is Route.FLOATS:
        assert counts["fft"] > 0
        return
    assert counts[COARSE_STAGE[scene.kind] if scene.route is Route.LADDER else "interpolation"] > 0
    assert counts["suspects"] + counts["safe path"] < counts["steps"] / 2


def search(screen, scene, number=0, noise=None):
    """Returns the scene's counts, once nothing was missed and the shortcuts have run."""
    fields = scene.fields | {
        "screen": screen,
        "seed": zlib.crc32(f"{scene.name} {number}".encode()),
    }
    if noise:
        fields["noise"] = noise
    words = [f"{name}={value}" for name, value in fields.items()]
    print("sensitivity", *words)
    lines = run("sensitivity", *words).stdout.splitlines()
    counts = Counter({name: int(count) for name, count in (line.split(": ") for line in lines)})
    assert counts["missed"] == 0
    if screen == "cpu":
        assert_cpu_took_its_route(scene, counts)
    else:
        assert_cuda_took_its_route(scene, counts)
    # A screen that nominated everything would miss nothing either. In a few steps, though, a
    # hundred spikes or echoes do fill the spectra.
    crowded = scene.route is Route.FLOATS and scene.kind in COARSE_STAGE
    if scene.place in ("between_rates", "contest") and not crowded:
        assert counts["nominated"] < counts["rows"] / 5
    return counts


def search_all(screen, kind, recordings=()):
    """Returns the counts of all the kind's scenes together. Real noise takes each scene once."""
    by_place = defaultdict(Counter)
    scenes = (IN_REAL_NOISE if recordings else IN_GENERATED_NOISE)[screen]
    for index, scene in enumerate(scene for scene in scenes if scene.kind == kind):
        noise = recordings[index % len(recordings)] if recordings else None
        for number in range(1 if noise else scene.repeats):
            by_place[scene.place, scene.route] += search(screen, scene, number, noise)
    for (place, route), counts in by_place.items():
        columns = [counts[name] for name in ("planted", "reported", "close", "bests", "missed")]
        print(
            "counts:", screen, kind, place, route.name, "real" if noise else "generated", *columns
        )
        assert counts["bests" if place == "contest" else "close"] > 0, place
    return sum(by_place.values(), Counter())


@pytest.mark.parametrize(
    ("screen", "scene"),
    [
        pytest.param(screen, scene, marks=NEEDS[screen], id=f"{screen}-{scene.name}")
        for screen, scenes in QUICK.items()
        for scene in scenes
    ],
)
def test_a_seeded_part(screen, scene):
    counts = search(screen, scene)
    assert counts["bests" if scene.place == "contest" else "close"] >= counts["planted"] / 4 > 0


@pytest.mark.full
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_thousand_in_generated_noise(screen, kind):
    counts = search_all(screen, kind)
    assert counts["close"] >= 1000
    if kind == "pulse":
        for terms in (copies << depth for copies in (3, 4, 5) for depth in range(8)):
            assert counts[f"pulses of {terms} terms"] > 0


@pytest.mark.full
@needs_recordings
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("kind", KINDS)
def test_hundreds_in_real_noise(screen, kind):
    assert search_all(screen, kind, recordings_for(kind))["close"] >= 200
