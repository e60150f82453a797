"""The scenes of the sensitivity suite. tests/sensitivity/scene.h explains their fields."""

import enum
from typing import NamedTuple

# What the screen has to use. FLOATS is a transform of every step, and on SAFE it left a shortcut.
Route = enum.Enum("Route", ["LADDER", "WATERFALL", "FLOATS", "SAFE"])
LADDER, WATERFALL, FLOATS, SAFE = Route


class Scene(NamedTuple):
    route: Route
    fields: dict
    repeats: int  # in generated noise, each with another seed

    @property
    def kind(self):
        return self.fields["kind"]

    @property
    def place(self):
        return self.fields["place"]

    @property
    def name(self):
        return f"{self.kind}-{self.fields['length']}-{self.place}-{self.route.name.lower()}"

    @property
    def deep_folds(self):
        """Whether a segment has three depths of folds or more."""
        return self.fields["length"] <= (16384 if "motion" in self.fields else 1024)


def scene(kind, route, length, count, place="between_rates", repeats=1, **fields):
    common = {"kind": kind, "length": length, "count": count, "place": place}
    # Production searches the longest length up to 30 Hz/s, and the others up to 100.
    common["rate"] = 25 if length == 131072 else 60
    return Scene(route, common | fields, repeats)


TRACKING = {"motion": "tracking"}
ALONE = {"alone": "yes"}
CONTEST = {"place": "contest", "rounds": 10}

SPIKES = [
    scene("spike", LADDER, 32768, 192, steps=96),
    scene("spike", LADDER, 65536, 96, steps=96),
    scene("spike", LADDER, 131072, 64, steps=192),
    scene("spike", WATERFALL, 4096, 128),
    scene("spike", WATERFALL, 16384, 64),
    scene("spike", FLOATS, 64, 64, steps=3),
    scene("spike", LADDER, 32768, 128, "between_bins", steps=192, aside=0.5, thresholds=0.7),
    scene("spike", WATERFALL, 8192, 64, "between_bins", aside=0.35, thresholds=0.7),
    scene("spike", LADDER, 32768, 128, "band_edge", steps=96),
    scene("spike", WATERFALL, 8192, 64, "band_edge"),
    scene("spike", LADDER, 32768, 64, "spectrum_edge", 2, steps=48, squeeze=8, thresholds=0.8),
    # At a high rate the tones have to be so strong that flattening moves the spikes beside them.
    scene("spike", LADDER, 32768, 64, "beside_tone", 3, rate=10, steps=48, tone=3),
    scene("spike", LADDER, 65536, 96, "uneven_noise", steps=96),
    scene("spike", WATERFALL, 4096, 64, "uneven_noise"),
    scene("spike", LADDER, 65536, 2, repeats=3, steps=24, reach=6, **CONTEST),
]
AUTOCORRS = [
    scene("autocorr", LADDER, 131072, 96, repeats=8, steps=192),
    scene("autocorr", LADDER, 131072, 96, "band_edge", 3, steps=192),
    scene("autocorr", LADDER, 131072, 64, "beside_tone", 2, steps=128, tone=20),
    scene("autocorr", SAFE, 131072, 16, "beside_tone", 3, steps=24, tone=300),
    scene("autocorr", LADDER, 131072, 96, "uneven_noise", 2, steps=192),
    scene("autocorr", LADDER, 131072, 16, "short_delays", 3, steps=24),
    scene("autocorr", LADDER, 131072, 1, repeats=3, steps=16, reach=3, **CONTEST),
    scene("autocorr", LADDER, 131072, 48, "slow_lags", 2, steps=144),
]
GAUSSIANS = [
    scene("gaussian", WATERFALL, 16384, 100, repeats=4),
    scene("gaussian", WATERFALL, 8192, 100, repeats=3),
    scene("gaussian", WATERFALL, 4096, 80, repeats=2),
    scene("gaussian", WATERFALL, 1024, 40, steps=64),
    scene("gaussian", WATERFALL, 8192, 80, "between_bins", 2, aside=0.4),
    scene("gaussian", WATERFALL, 8192, 60, "band_edge", 3),
    scene("gaussian", WATERFALL, 8192, 50, "spectrum_edge", 2),
    scene("gaussian", WATERFALL, 16384, 60, "beside_tone", 3, tone=12),
    scene("gaussian", SAFE, 16384, 60, "beside_tone", 2, steps=8, tone=300),
    scene("gaussian", WATERFALL, 16384, 80, "uneven_noise", 2),
    scene("gaussian", WATERFALL, 4096, 1, repeats=3, steps=16, reach=8, **CONTEST),
]
PULSES = [
    scene("pulse", WATERFALL, 8192, 160, **TRACKING),
    scene("pulse", WATERFALL, 4096, 120, **TRACKING),
    scene("pulse", WATERFALL, 512, 96, repeats=2, steps=8, **TRACKING),
    scene("pulse", WATERFALL, 2048, 100, thresholds=0.8),
    scene("pulse", WATERFALL, 1024, 100),
    scene("pulse", FLOATS, 128, 60, steps=4),
    scene("pulse", WATERFALL, 8192, 120, "between_bins", aside=0.35, thresholds=0.7, **TRACKING),
    scene("pulse", WATERFALL, 8192, 100, "band_edge", 2, **TRACKING),
    scene("pulse", WATERFALL, 8192, 80, "spectrum_edge", thresholds=0.8, **TRACKING),
    scene("pulse", WATERFALL, 8192, 150, "beside_tone", tone=12, **TRACKING),
    scene("pulse", SAFE, 8192, 150, "beside_tone", steps=8, tone=300, **TRACKING),
    scene("pulse", WATERFALL, 8192, 150, "uneven_noise", **TRACKING),
    scene("pulse", WATERFALL, 8192, 1, repeats=3, steps=16, reach=2, **CONTEST, **TRACKING),
]
# Only a reported triplet can be the best, so there is no contest.
TRIPLETS = [
    scene("triplet", WATERFALL, 16384, 150, repeats=4, **TRACKING),
    scene("triplet", WATERFALL, 8192, 200, **TRACKING),
    scene("triplet", WATERFALL, 2048, 150),
    scene("triplet", WATERFALL, 512, 100, steps=64),
    scene("triplet", FLOATS, 128, 60, steps=4),
    scene("triplet", SAFE, 4096, 60, steps=4),
    scene("triplet", WATERFALL, 8192, 80, "between_bins", 2, aside=0.3, thresholds=0.8, **TRACKING),
    scene("triplet", WATERFALL, 8192, 100, "band_edge", 2, **TRACKING),
    scene("triplet", WATERFALL, 8192, 40, "spectrum_edge", 2, thresholds=0.75, **TRACKING),
    scene("triplet", WATERFALL, 8192, 150, "beside_tone", tone=12, **TRACKING),
    scene("triplet", SAFE, 8192, 150, "beside_tone", steps=8, tone=300, **TRACKING),
    scene("triplet", WATERFALL, 16384, 150, "uneven_noise", **TRACKING),
]

# The CUDA screen transforms the whole of a suspect step, so in its shortcuts one signal would
# vouch for all the others in that step. Alone, each costs the emulator many steps.
CUDA_SHORTCUTS = [
    scene("spike", LADDER, 32768, 30, steps=720, **ALONE),
    scene("spike", LADDER, 65536, 20, steps=480, **ALONE),
    scene("spike", LADDER, 32768, 12, "between_bins", steps=576, aside=0.5, **ALONE),
    scene("spike", LADDER, 32768, 20, "band_edge", steps=480, **ALONE),
    scene("spike", LADDER, 32768, 20, "beside_tone", steps=480, tone=3, **ALONE),
    scene("spike", LADDER, 65536, 2, "contest", rounds=6, steps=24, reach=6),
    scene("autocorr", LADDER, 131072, 40, steps=320, **ALONE),
    scene("autocorr", LADDER, 131072, 20, "band_edge", steps=160, **ALONE),
    scene("autocorr", LADDER, 131072, 12, "beside_tone", steps=96, tone=20, **ALONE),
    scene("autocorr", LADDER, 131072, 1, "contest", rounds=3, steps=48, reach=3),
    scene("gaussian", WATERFALL, 16384, 4, repeats=2, steps=48, **ALONE),
    scene("pulse", WATERFALL, 8192, 30, steps=48, **ALONE, **TRACKING),
    scene("pulse", WATERFALL, 8192, 12, "band_edge", steps=18, **ALONE, **TRACKING),
    scene("pulse", WATERFALL, 8192, 1, "contest", rounds=3, steps=12, reach=2, **TRACKING),
    scene("triplet", WATERFALL, 16384, 40, steps=64, **ALONE, **TRACKING),
    scene("triplet", WATERFALL, 16384, 16, "band_edge", steps=24, **ALONE, **TRACKING),
]
FEW_CUDA_SHORTCUTS = [
    scene("spike", LADDER, 32768, 8, steps=192, **ALONE),
    scene("autocorr", LADDER, 131072, 6, steps=48, **ALONE),
    scene("pulse", WATERFALL, 8192, 8, steps=12, **ALONE, **TRACKING),
    scene("triplet", WATERFALL, 16384, 10, steps=16, **ALONE, **TRACKING),
]


def for_plain_kernels(scenes):
    """The same signals in too few steps for a shortcut, as the emulator takes 30 ms for each."""
    return [
        Scene(FLOATS, each.fields | {"steps": 12 if each.route is LADDER else 2}, each.repeats)
        for each in scenes
        if not (each.route is LADDER and each.place in ("contest", "slow_lags"))
    ]


ON_CPU = SPIKES + AUTOCORRS + GAUSSIANS + PULSES + TRIPLETS
IN_GENERATED_NOISE = {"cpu": ON_CPU, "cuda": for_plain_kernels(ON_CPU) + CUDA_SHORTCUTS}
IN_REAL_NOISE = {"cpu": ON_CPU, "cuda": for_plain_kernels(ON_CPU) + FEW_CUDA_SHORTCUTS}

QUICK_SERIES = [
    scene("gaussian", WATERFALL, 16384, 50),
    scene("pulse", WATERFALL, 8192, 120, "beside_tone", tone=12, **TRACKING),
    scene("pulse", FLOATS, 128, 60, steps=4),
    scene("pulse", WATERFALL, 8192, 1, "contest", rounds=5, steps=8, reach=2, **TRACKING),
    scene("triplet", WATERFALL, 16384, 120, **TRACKING),
]
QUICK = {
    "cpu": [
        scene("spike", LADDER, 32768, 192, steps=96),
        scene("spike", WATERFALL, 8192, 64, "band_edge"),
        scene("autocorr", LADDER, 131072, 48, steps=96),
        scene("gaussian", SAFE, 16384, 30, "beside_tone", steps=4, tone=300),
        *QUICK_SERIES,
    ],
    "cuda": for_plain_kernels(QUICK_SERIES) + FEW_CUDA_SHORTCUTS,
}
