"""Reads what starsieve-wu and the worker wrote, without the project's own readers."""

import re
from datetime import datetime, timedelta, timezone

import numpy as np
from programs import run

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def utc_of(julian_day):
    return EPOCH + timedelta(days=julian_day - 2440587.5)


class Workunit:
    def __init__(self, path):
        self.path = path
        head, _, rest = path.read_bytes().partition(b"<data ")
        self.header = head.decode()
        self.data = rest.partition(b">")[2]
        self.base = self.number("base")
        self.rate = float(re.search("(?s)<subband_desc>.*?<sample_rate>(.*?)<", self.header)[1])
        self.size = int(self.number("nsamples"))
        self.start = utc_of(self.number("time_recorded_jd"))

    def number(self, name):
        return float(re.search(f"<{name}>(.*)<", self.header)[1])

    def owns(self, sky):
        return self.number("own_low") <= sky < self.number("own_high")

    def samples(self, polarisation=0):
        """Of a binary workunit of 8 or 16 bits."""
        if self.number("wu_bits_per_sample") == 16:
            parts = np.frombuffer(self.data, "i1", 2 * self.size, 2 * self.size * polarisation)
            return parts[1::2] + 1j * parts[::2]
        codes = np.frombuffer(self.data[: self.size], ">u2").astype("<u2").view(np.uint8)
        return (codes >> 4) - 7.5 + 1j * ((codes & 15) - 7.5)


def workunits_in(folder):
    return sorted(map(Workunit, folder.glob("*.wu")), key=lambda wu: (wu.start, wu.base))


def search(workunit, *settings):
    """The reported signals, each a dict."""
    result = workunit.with_suffix(".result")
    sets = [f"--set={setting}" for setting in settings]
    run("starsieve", workunit, "-o", result, "--backend", "cpu", "--threads", 1, *sets)
    found = re.findall(
        r"<(spike|autocorr|gaussian|pulse|triplet)>(.*?)</\1>", result.read_text(), re.DOTALL
    )
    return [
        {"kind": kind} | {name: float(value) for name, value in re.findall(r"<(\w+)>(.+)</", text)}
        for kind, text in found
    ]
