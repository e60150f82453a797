"""Recordings of noise and drifting tones, made by setigen and stored as 8-bit I/Q."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from setigen.voltage import DataStream

CENTRE = 1420e6
SECONDS = 2**20 / 9765.625  # a workunit's 107 s
NOISE_LEVEL = 16  # of I and of Q, in steps of the 8 bits
CHUNK = 2**20


@dataclass(frozen=True)
class Tone:
    freq: float  # Hz, at the start
    drift: float  # Hz/s
    snr: float = 0  # over the noise in 1 Hz


@dataclass(frozen=True)
class Recording:
    path: Path
    rate: float


def record(path: Path, rate: float, tones: Sequence[Tone], seed: Sequence[int]) -> Recording:
    parts = [DataStream(rate, fch1=CENTRE, seed=[*seed, part]) for part in range(2)]
    for stream, phase in zip(parts, (0, -math.pi / 2), strict=True):
        stream.add_noise(0, NOISE_LEVEL)
        for tone in tones:
            level = NOISE_LEVEL * math.sqrt(2 * tone.snr / rate)
            stream.add_constant_signal(tone.freq, tone.drift, level, phase)
    with path.open("wb") as file:
        total = round(rate * SECONDS)
        for first in range(0, total, CHUNK):
            values = [stream.get_samples(min(CHUNK, total - first)) for stream in parts]
            file.write(np.stack(values, 1).round().clip(-127, 127).astype(np.int8).tobytes())
    return Recording(path, rate)
