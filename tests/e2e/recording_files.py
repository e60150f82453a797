"""Writes recordings as receivers do, splits them, and looks at the workunits' samples."""

import json
import struct
import tempfile
from datetime import datetime, timezone
from pathlib import Path

import numpy as np
from programs import ROOT, run
from wu_files import workunits_in

EXAMPLES = ROOT / "tests/e2e/data/recordings"
CENTRE = 1_420_000_000
START = datetime(2026, 1, 2, 3, 4, 5, tzinfo=timezone.utc)
TUNING = ["--frequency", "1420M", "--time", "2026-01-02T03:04:05Z"]


class Split:
    """One run of starsieve-wu split, into a new folder within `parent`."""

    def __init__(self, parent, recording, *flags, **options):
        self.folder = Path(tempfile.mkdtemp(dir=parent))
        done = run("starsieve-wu", "split", recording, "-o", self.folder, *flags, **options)
        self.said = done.stderr
        self.workunits = workunits_in(self.folder)

    def contents(self):
        """All that does not depend on the recording's name."""
        assert self.workunits
        return [(wu.start, wu.base, wu.rate, wu.data) for wu in self.workunits]

    def owner(self, sky):
        """The first workunit that answers for this frequency."""
        return next(wu for wu in self.workunits if wu.owns(sky))


def refusal(parent, recording, *flags, **options):
    split = Split(parent, recording, *flags, status=1, **options)
    assert not list(split.folder.iterdir())
    return split.said


def noise(*shape, seed=1):
    """Of power 1."""
    parts = np.random.default_rng(seed).standard_normal((*shape, 2), np.float32)
    return parts.view(np.complex64)[..., 0] * np.float32(0.5**0.5)


def tone(size, rate, offset, snr, drift=0):
    """snr is its power over that of noise() in 1 Hz."""
    t = np.arange(size) / rate
    return (snr / rate) ** 0.5 * np.exp(2j * np.pi * (offset + drift * t / 2) * t)


def write(path, contents):
    path.write_bytes(contents)
    return path


def sigmf_metadata(rate, datatype="cf32_le", fields=None, **sections):
    capture = {"core:sample_start": 0, "core:frequency": CENTRE, "core:datetime": TUNING[3]}
    described = {"core:datatype": datatype, "core:sample_rate": rate} | (fields or {})
    return json.dumps({"global": described, "captures": [capture]} | sections).encode()


def write_sigmf(folder, iq, rate, **more):
    write(folder / "sky.sigmf-data", iq.astype("<c8").tobytes())
    return write(folder / "sky.sigmf-meta", sigmf_metadata(rate, **more))


def chunk(name, body, size=None):
    return name + struct.pack("<I", len(body) if size is None else size) + body


def wav_format(coding=1, channels=2, rate=12_000, bits=16, block=None, byte_rate=None):
    block = channels * bits // 8 if block is None else block
    byte_rate = rate * block if byte_rate is None else byte_rate
    return chunk(b"fmt ", struct.pack("<HHIIHH", coding, channels, rate, byte_rate, block, bits))


def auxi(frequency=CENTRE):
    return chunk(b"auxi", struct.pack("<8H16xI", 2026, 1, 5, 2, 3, 4, 5, 0, frequency))


def wav(*chunks):
    return chunk(b"RIFF", b"WAVE" + b"".join(chunks))


def guppi_header(cards):
    """A card that is None is left out."""
    spelt = (f"{key:8}= {value:>20}" for key, value in cards.items() if value is not None)
    header = "".join(f"{card:80}" for card in [*spelt, "END"]).encode()
    padded = str(cards.get("DIRECTIO") or 0).strip("' ") != "0"
    return header + bytes(-len(header) % 512 if padded else 0)


def guppi_bytes(voltages, bits):
    """Of voltages whose power is about 1, in the order that they have."""
    parts = np.stack([voltages.real, voltages.imag], -1).ravel() * 2**0.5
    if bits == 2:
        codes = (3 - np.digitize(parts, [-0.98, 0, 0.98])).reshape(-1, 4)
        return (codes << [0, 2, 4, 6]).sum(1).astype("u1").tobytes()
    top = 2 ** (bits - 1) - 1
    codes = np.round(parts * top / 3.5).clip(-top, top).astype(int)
    if bits == 4:
        return (codes[::2] << 4 | codes[1::2] & 15).astype("u1").tobytes()
    return codes.astype(f"<i{bits // 8}").tobytes()


def guppi_cards(channels, polarisations, block_bytes, rate):
    return {
        "BLOCSIZE": block_bytes,
        "OBSNCHAN": channels,
        "NPOL": polarisations**2,
        "OBSFREQ": CENTRE / 1e6,
        "OBSBW": channels * rate / 1e6,
        "TBIN": 1 / rate,
        "STT_IMJD": 61042,
        "STT_SMJD": 11045,
    }


def guppi_blocks(sky, rate, fresh, lower_sideband=False, **cards):
    """sky is [channel][time][polarisation], upwards. A block brings `fresh` new samples."""
    bits, overlap = cards.get("NBITS", 8), cards.get("OVERLAP", 0)
    recorded = sky[::-1].conj() if lower_sideband else sky
    blocks = []
    for index, first in enumerate(range(0, sky.shape[1] - overlap - fresh + 1, fresh)):
        part = recorded[:, first : first + fresh + overlap]
        data = guppi_bytes(
            part.swapaxes(0, 1) if "SIMPLE" in cards.get("PKTFMT", "") else part, bits
        )
        usual = guppi_cards(len(sky), sky.shape[2], len(data), rate)
        usual["OBSBW"] *= -1 if lower_sideband else 1
        blocks.append(guppi_header(usual | {"PKTIDX": 7000 + 15 * index} | cards) + data)
    return blocks


def spectrum(workunit, polarisation=0, drift=0):
    """Frequencies on the sky at the start, and the power at each over that of the noise."""
    t = np.arange(workunit.size) / workunit.rate
    samples = workunit.samples(polarisation).conj() * np.exp(-1j * np.pi * drift * t * t)
    power = abs(np.fft.fft(samples * np.hanning(workunit.size))) ** 2
    sky = workunit.base + np.fft.fftfreq(workunit.size, 1 / workunit.rate)
    return sky, power / np.median(power) * np.log(2)


def strongest(workunit, polarisation=0, drift=0):
    sky, power = spectrum(workunit, polarisation, drift)
    return sky[power.argmax()], power.max()


def likeness(one, other):
    return abs(np.vdot(one, other)) / np.linalg.norm(one) / np.linalg.norm(other)
