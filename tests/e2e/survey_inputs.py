"""Recordings made sample by sample, and results written field by field, for the survey's tests."""

import csv
import json
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from xml.sax.saxutils import escape

import numpy as np
from programs import run
from report_inputs import HEADER, RATE, START, signal

CENTRE = 1420e6
STRETCH = 2**20 / RATE
SPACING = 7000  # Hz, between the channels of made results
CHANNELS = range(-2, 3)


@dataclass
class Tone:
    """`offset` is in Hz from CENTRE at time 0, which is the start of the first recording."""

    offset: float
    drift: float = 0
    snr: float = 10
    first: float = -np.inf
    last: float = np.inf
    curvature: float = 0
    wander: float = 0  # Hz to either side
    period: float = 41  # s, of the wandering

    def at(self, t):
        swing = self.wander * np.sin(2 * np.pi * t / self.period)
        return self.offset + self.drift * t + self.curvature * t**2 / 2 + swing

    def turns(self, t):
        turns = t * (self.offset + t * (self.drift / 2 + t * (self.curvature / 6)))
        if self.wander:
            turns -= self.wander * self.period / (2 * np.pi) * np.cos(2 * np.pi * t / self.period)
        return turns


def samples_of(tones, rate, seconds, start=0, seed=1):
    """I/Q with noise of power 1."""
    count, cached = int(rate * seconds), 2**13
    noise = np.random.default_rng(seed).standard_normal(2 * count, dtype=np.float32)
    samples = noise.view(np.complex64) * np.float32(np.sqrt(0.5))
    for first in range(0, count, cached):
        part = samples[first : first + cached]
        t = start + (first + np.arange(len(part))) / rate
        for tone in tones:
            on = slice(*np.searchsorted(t, [tone.first, tone.last]))
            turns = tone.turns(t[on])
            angle = (turns - np.rint(turns)).astype(np.float32) * np.float32(2 * np.pi)
            amplitude = np.float32(np.sqrt(tone.snr / rate))
            part.real[on] += amplitude * np.cos(angle)
            part.imag[on] += amplitude * np.sin(angle)
    return samples


def write_samples(path, samples, rate, start=0):
    time = datetime(2026, 3, 1, 21, 30) + timedelta(seconds=start)
    meta = {
        "global": {"core:datatype": "cf32_le", "core:sample_rate": rate, "core:version": "1.0.0"},
        "captures": [
            {
                "core:sample_start": 0,
                "core:frequency": CENTRE,
                "core:datetime": time.isoformat() + "Z",
            }
        ],
        "annotations": [],
    }
    samples.astype("<c8").tofile(path.with_suffix(".sigmf-data"))
    path.with_suffix(".sigmf-meta").write_text(json.dumps(meta))
    return path.with_suffix(".sigmf-meta")


def write_recording(path, tones, rate=4000, seconds=27, start=0, seed=1):
    return write_samples(path, samples_of(tones, rate, seconds, start, seed), rate, start)


def _header(name, channel, start, offset):
    base = CENTRE + SPACING * channel
    header = HEADER
    for field, value in {
        "name": f"workunit{channel}",
        "time_recorded_jd": repr(START + (start + offset) / 86400),
        "center": base,
        "base": base,
        "wu_bits_per_sample": 16,
    }.items():
        header = re.sub(f"<{field}>[^<]*", f"<{field}>{value}", header, count=1)
    for parent, fields in {
        "data_desc": "<pointing_unknown>1</pointing_unknown>",
        "analysis_cfg": "<tone_fft_len>16384</tone_fft_len><tone_max_drift>20</tone_max_drift>"
        "<tones_only>1</tones_only>",
        "subband_desc": f"<own_low>{base - SPACING / 2}</own_low>"
        f"<own_high>{base + SPACING / 2}</own_high>",
    }.items():
        header = header.replace(f"</{parent}>", f"{fields}</{parent}>")
    return (
        f"{header}<recording_desc><name>{escape(name)}</name><offset>{offset}</offset>"
        f"<center>{CENTRE}</center><sample_rate>{SPACING * len(CHANNELS)}</sample_rate>"
        "</recording_desc></workunit_header>\n"
    )


def _on_line(kind, offset, drift, middle, **fields):
    """`offset` is from CENTRE, `middle` seconds into the workunit."""
    fields["freq"] = f"{CENTRE + offset - drift * middle:.4f}"
    fields["detection_freq"] = f"{CENTRE + offset:.4f}"
    return signal(0, middle, drift, length=16384, kind=kind, **fields)


def _detected(tone, began, channel):
    """What the finder lists of the tone in a workunit that begins at that time."""
    first, last = max(tone.first, began), min(tone.last, began + STRETCH)
    middle, duration = (first + last) / 2, last - first
    if duration <= 0 or abs(tone.at(middle) - SPACING * channel) > SPACING / 2 + 2:
        return ""
    t = np.linspace(first, last, 64) - middle
    drift, offset = np.polyfit(t, tone.at(t + middle), 1)
    resolved = duration > 3
    return _on_line(
        "tone",
        offset,
        drift if resolved else 0,
        middle - began,
        start=first - began,
        duration=duration,
        width=round(np.ptp(tone.at(t + middle) - drift * t), 3),
        snr=tone.snr,
        freq_error=0.3 / duration,
        drift_error=2 / duration**2,
        snr_error=0.1 * tone.snr,
        drift_resolved=int(resolved),
        curvature=0,
        peak_power=64 + tone.snr * duration,
        mean_power=64,
        thresh=123,
    )


def blank(offset, width, cause=3):
    return _on_line(
        "blank", offset, 0, STRETCH / 2, start=0, duration=STRETCH, width=width, snr=0, share=1,
        cause=cause,
    )  # fmt: skip


def write_results(folder, tones, start=0, stretches=1, name=None, extra=""):
    """A recording's results, 35 kHz wide. `extra` goes into those of the middle channel."""
    folder.mkdir()
    for stretch in range(stretches):
        for channel in CHANNELS:
            offset = stretch * STRETCH
            (folder / f"{stretch}_{channel}.result").write_text(
                _header(name or folder.name, channel, start, offset)
                + "".join(_detected(tone, start + offset, channel) for tone in tones)
                + (extra if channel == 0 else "")
                + "<setiathome_version>8.00</setiathome_version>\n</result>\n"
            )
    return folder


def sources_in(folder):
    """The rows of sources.csv, with numbers as numbers and an `offset` from CENTRE."""

    def typed(text):
        return float(text) if re.fullmatch(r"[-\d.e+]+", text) else text

    with open(folder / "sources.csv", newline="", encoding="utf-8") as table:
        rows = [{name: typed(text) for name, text in row.items()} for row in csv.DictReader(table)]
    return [row | {"offset": row["freq_hz"] - CENTRE} for row in rows]


def survey(output, *arguments, **options):
    cpu = [] if "--results" in arguments else ["--backend", "cpu"]
    run("starsieve-survey", *arguments, *cpu, "-o", output, **options)
    return sources_in(output)
