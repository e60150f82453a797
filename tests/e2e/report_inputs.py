"""Results and workunits written field by field, for the tests of starsieve-report."""

import csv
import re
from xml.sax.saxutils import escape

import numpy as np
from programs import TEST_WUS, run

# These are large_drift's, whose header all the results here borrow.
BASE, RATE, START = 1420090000, 9765.625, 2460009.25
HEADER = (TEST_WUS / "large_drift.result").read_text().partition("</workunit_header>")[0]


def signal(offset, time, rate=0.0, power=30.0, length=131072, kind="spike", **fields):
    """A signal that is `offset` Hz above the base at `time` seconds."""
    fields = {
        "peak_power": power,
        "mean_power": 1,
        "time": f"{START + time / 86400:.7f}",
        "ra": 12.3,
        "decl": 1.5,
        "freq": f"{BASE + offset - rate * time:.4f}",
        "detection_freq": f"{BASE + offset:.4f}",
        "fft_len": length,
        "chirp_rate": rate,
        **fields,
    }
    return f"<{kind}>\n" + "".join(f"<{k}>{v}</{k}>\n" for k, v in fields.items()) + f"</{kind}>\n"


def tone(offset, drift, power):
    """A lasting tone, as a search sees it in every spectrum, at three lengths and three rates."""
    found = []
    for length in (131072, 65536, 32768):
        span = length / RATE
        for spectrum in range(2**20 // length):
            time = (spectrum + 0.5) * span
            for miss in (0, -1, 1):
                seen = power * length / 131072 * (0.9 if miss else 1)
                rate = drift + miss * 0.17 / span**2
                found.append(signal(offset + drift * time, time, rate, seen, length))
    return found


def write_result(path, signals, name="made"):
    header = re.sub("<name>[^<]*", lambda _: f"<name>{escape(name)}", HEADER, count=1)
    header = re.sub("<max_signals>[^<]*", "<max_signals>9999999", header)
    end = "<setiathome_version>8.00</setiathome_version>\n</result>\n"
    path.write_text(f"{header}</workunit_header>\n{''.join(signals)}{end}", encoding="utf-8")
    return path


def write_workunit(path, offset, drift):
    """One tone in noise, with the format's signs spelled out here, apart from the product's."""
    t = np.arange(2**20) / RATE
    wave = 5 * np.exp(-2j * np.pi * (offset * t + drift * t * t / 2))
    parts = np.stack([wave.imag, wave.real], 1) + np.random.default_rng(1).normal(0, 15, (2**20, 2))
    header = HEADER.replace("<result>", "<workunit>").replace("large_drift", "made")
    header = re.sub("<wu_bits_per_sample>[^<]*", "<wu_bits_per_sample>16", header)
    start = f'{header}</workunit_header>\n<data length={parts.size} encoding="binary">'
    path.write_bytes(start.encode() + parts.round().astype("i1").tobytes() + b"</data></workunit>")
    return path


def rows_of(*arguments):
    done = run("starsieve-report", *arguments, "-o", "-", "--format", "csv")
    return list(csv.DictReader(done.stdout.splitlines()))
