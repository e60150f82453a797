"""starsieve-wu split, on recordings that numpy, the sigmf package and sox write."""

import json
import os
import pty
import resource
import signal
import struct
import subprocess
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

import numpy as np
import pytest
from programs import BUILD, run
from sigmf import SigMFFile
from wu_files import search, utc_of, workunits_in

RATE = 48_000
CENTRE = 1_420_400_000
START = datetime(2026, 3, 1, 21, 30, 0, 250_000, tzinfo=timezone.utc)
TUNING = ["--frequency", "1420.4M", "--time", "2026-03-01T22:30:00.25+01:00"]
RAW = ["--sample-rate", "48k", *TUNING]
# Five input samples make one of a channel, so this gives workunits of 2^16.
SIZE = 5 * 2**16


@dataclass(frozen=True)
class Burst:
    """A tone that fills one of the four spectra of length 16384."""

    offset: float  # Hz from the centre, at the start
    drift: float
    quarter: int

    def iq(self):
        t = np.arange(SIZE) / RATE
        on = np.arange(SIZE) // (SIZE // 4) == self.quarter
        return noise(SIZE) + 0.012 * on * np.exp(
            2j * np.pi * (self.offset + self.drift * t / 2) * t
        )

    def check(self, folder):
        workunit = min(workunits_in(folder), key=lambda wu: abs(wu.base - CENTRE - self.offset))
        found = search(workunit.path, "chirp_limit=2", "fft_len_flags=16384", "max_signals=999")
        best = max(found, key=lambda found: found["peak_power"])
        middle = (self.quarter + 0.5) * SIZE / 4 / RATE
        sky = CENTRE + self.offset + self.drift * middle
        assert best["detection_freq"] == pytest.approx(sky, abs=workunit.rate / 16384)
        assert best["chirp_rate"] == pytest.approx(self.drift, abs=0.4)
        # A result rounds its times to 8.64 ms.
        assert (utc_of(best["time"]) - START).total_seconds() == pytest.approx(middle, abs=5e-3)
        # The burst's 0.012² · 81920 over the noise's 0.02, less a little for the 8 bits and for
        # being between bins. Five standard deviations of the noise's part are 170.
        assert 350 < best["peak_power"] < 760


BURSTS = [
    Burst(9300.3, 1.5, 1),
    Burst(-14100.7, -1.5, 2),
    Burst(2222, -1.2, 3),
    Burst(-777, 1.2, 0),
]


def noise(size, seed=1):
    return np.random.default_rng(seed).normal(0, 0.1, 2 * size).view(complex)


def encoded(iq, datatype):
    kind, bits = datatype[1], int(datatype[2:].partition("_")[0])
    parts = iq.view(float)
    if kind != "f":
        half = 2 ** (bits - 1)
        parts = np.round(parts * half + (half - 0.5 if kind == "u" else 0))
    return parts.astype(f"{'>' if datatype.endswith('be') else '<'}{kind}{bits // 8}").tobytes()


def stamp(time):
    return time.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


FIRST_CAPTURE = {"core:frequency": CENTRE, "core:datetime": stamp(START)}


def write_sigmf(folder, iq, datatype="cf32_le", captures=None, archive=False):
    data = folder / "sky.sigmf-data"
    data.write_bytes(encoded(iq, datatype))
    recording = SigMFFile(
        data_file=data, global_info={"core:datatype": datatype, "core:sample_rate": RATE}
    )
    for first, capture in (captures or {0: FIRST_CAPTURE}).items():
        recording.add_capture(first, metadata=dict(capture))
    if archive:
        recording.archive(str(folder / "sky.sigmf"))
        return folder / "sky.sigmf"
    recording.tofile(folder / "sky.sigmf-meta")
    return folder / "sky.sigmf-meta"


def sox(iq, *output):
    command = f"sox -D -t raw -L -e float -b 32 -c 2 -r {RATE} -".split() + [*map(str, output)]
    return subprocess.run(
        command, input=encoded(iq, "cf32_le"), capture_output=True, check=True
    ).stdout


def rf64(iq):
    """With the chunk in which SDR programs give their tuning."""
    data = encoded(iq, "ci16_le")
    chunks = {
        b"ds64": struct.pack("<QQQI", 0, len(data), len(iq), 0),
        b"fmt ": struct.pack("<HHIIHH", 1, 2, RATE, 4 * RATE, 4, 16),
        b"auxi": struct.pack("<8H16xI", 2026, 3, 0, 1, 21, 30, 0, 250, CENTRE),
    }
    head = b"".join(name + struct.pack("<I", len(body)) + body for name, body in chunks.items())
    return b"RF64\xff\xff\xff\xffWAVE" + head + b"data\xff\xff\xff\xff" + data + b"LIST\0\0\0\0"


def split(recording, folder, *flags, **options):
    return run("starsieve-wu", "split", recording, "-o", folder / "out", *flags, **options)


def split_piped(contents, folder, *flags):
    command = [BUILD / "starsieve-wu", "split", "-", "-o", folder / "out", *flags]
    return subprocess.run(command, input=contents, capture_output=True, check=True)


def from_sigmf(datatype, archive=False):
    return lambda iq, folder: split(write_sigmf(folder, iq, datatype, archive=archive), folder)


def from_raw(datatype):
    def go(iq, folder):
        (folder / "sky.bin").write_bytes(encoded(iq, datatype))
        return split(folder / "sky.bin", folder, "--format", datatype, *RAW)

    return go


def from_wav(*coding):
    def go(iq, folder):
        sox(iq, *coding, folder / "sky.wav")
        return split(folder / "sky.wav", folder, *TUNING)

    return go


SIGMF_TYPES = [f"c{t}_{o}" for t in "f64 f32 i32 i16 u32 u16".split() for o in ("le", "be")]
INPUTS = {
    **{f"sigmf-{name}": from_sigmf(name) for name in [*SIGMF_TYPES, "ci8", "cu8"]},
    **{f"raw-{name}": from_raw(name) for name in ["cf32", "ci16", "ci8", "cu8"]},
    **{f"wav-{bits}": from_wav("-e", "signed", "-b", bits) for bits in [16, 24, 32]},
    "wav-8": from_wav("-e", "unsigned", "-b", 8),
    "wav-float": from_wav("-e", "float", "-b", 32),
    "wav-big-endian": from_wav("-B", "-e", "signed", "-b", 16),
    "archive": from_sigmf("ci16_le", archive=True),
    "piped-rf64": lambda iq, folder: split_piped(rf64(iq), folder),
    "piped-wav": lambda iq, folder: split_piped(sox(iq, "-t", "wav", "-"), folder, *TUNING),
    "piped-raw": lambda iq, folder: split_piped(encoded(iq, "cu8"), folder, "--format=cu8", *RAW),
    "swapped": lambda iq, to: split(write_sigmf(to, 1j * iq.conj()), to, "--swap-iq"),
}


@pytest.mark.parametrize(
    "kind, burst",
    [
        pytest.param(kind, burst, marks=[] if i % 4 == j else [pytest.mark.full], id=f"{kind}-{j}")
        for i, kind in enumerate(INPUTS)
        for j, burst in enumerate(BURSTS)
    ],
)
def test_a_tone_comes_back_at_its_frequency_drift_and_time(tmp_path, kind, burst):
    assert not INPUTS[kind](burst.iq(), tmp_path).stderr
    assert [wu.size for wu in workunits_in(tmp_path / "out")] == 6 * [2**16]
    burst.check(tmp_path / "out")


@pytest.mark.parametrize("offset", [0, 8000, -7999, 23_000, -23_000])
def test_a_tone_on_the_edge_of_a_channel_or_near_that_of_the_band(tmp_path, offset):
    burst = Burst(offset, 1, 2)
    split(write_sigmf(tmp_path, burst.iq()), tmp_path)
    burst.check(tmp_path / "out")


@pytest.mark.parametrize("bits, encoding", [(2, "text"), (4, "text"), (16, "binary")])
def test_other_depths(tmp_path, bits, encoding):
    split(write_sigmf(tmp_path, BURSTS[0].iq()), tmp_path, "--bits", bits, "--encoding", encoding)
    workunit = workunits_in(tmp_path / "out")[4]
    assert workunit.number("wu_bits_per_sample") == bits
    found = search(workunit.path, "chirp_limit=2", "fft_len_flags=16384", "max_signals=999")
    best = max(found, key=lambda found: found["peak_power"])
    assert best["freq"] == pytest.approx(CENTRE + BURSTS[0].offset, abs=2)


def test_noise_gives_no_signals(tmp_path):
    split(write_sigmf(tmp_path, noise(SIZE)), tmp_path, "--band", "1420.401M:1420.402M")
    (workunit,) = workunits_in(tmp_path / "out")
    assert workunit.base == CENTRE + 4000
    assert search(workunit.path, "chirp_limit=0.05") == []


def test_a_long_recording_gives_overlapping_stretches_to_its_end(tmp_path):
    iq = noise(2_200_000)
    (tmp_path / "sky.cf32").write_bytes(encoded(iq, "cf32"))
    split(tmp_path / "sky.cf32", tmp_path, "--sample-rate", 10_000, *TUNING)
    workunits = workunits_in(tmp_path / "out")
    firsts = [round((wu.start - START).total_seconds() * wu.rate) for wu in workunits]
    assert firsts == [0, 851_968, len(iq) - 2**20]
    for first, workunit in zip(firsts, workunits, strict=True):
        stored, given = workunit.samples(), iq[first : first + 2**20].conj()
        assert np.vdot(given, stored).real / np.linalg.norm(given) / np.linalg.norm(stored) > 0.99


def test_the_gain_recovers_from_silence_and_from_nan(tmp_path):
    iq = noise(SIZE) * np.repeat([0, 1, 1000, 1], SIZE // 4)
    iq[SIZE // 3] = np.nan
    assert "NaN" in split(write_sigmf(tmp_path, iq), tmp_path).stderr
    eighths = workunits_in(tmp_path / "out")[0].samples().reshape(8, -1)
    assert eighths[2:].real.std(axis=1) == pytest.approx(2.98, rel=0.05)


def test_captures_are_split_where_the_tuning_or_the_clock_jumps(tmp_path):
    part = 5 * 4096
    later = START + timedelta(hours=1)
    captures = {
        0: FIRST_CAPTURE,
        part: {"core:frequency": CENTRE},
        2 * part: {"core:frequency": CENTRE + 1e6},
        3 * part: {"core:datetime": stamp(later)},
        4 * part: FIRST_CAPTURE,
    }
    done = split(write_sigmf(tmp_path, noise(4 * part + 100), captures=captures), tmp_path)
    assert "1 capture(s) shorter" in done.stderr
    lowest = workunits_in(tmp_path / "out")[::6]
    assert [(wu.base - CENTRE, wu.size) for wu in lowest] == [
        (-19_200, 8192),
        (980_800, 4096),
        (980_800, 4096),
    ]
    starts = [(wu.start - START).total_seconds() for wu in lowest]
    assert starts == pytest.approx([0, 2 * part / RATE, 3600], abs=1e-4)


@pytest.mark.parametrize(
    "rate, size", [(48e3, 5 * 1024), (48e3, 15_000), (100, 5000), (22050, 9999)]
)
def test_the_worker_accepts_what_a_short_recording_gives(tmp_path, rate, size):
    split_piped(encoded(noise(size), "ci8"), tmp_path, "--format=ci8", f"--rate={rate}", *TUNING)
    assert len(search(workunits_in(tmp_path / "out")[-1].path)) < 3


def test_a_recording_cut_short_keeps_what_is_whole(tmp_path):
    sox(noise(SIZE), "-b", 16, "-e", "signed", tmp_path / "sky.wav")
    metadata = write_sigmf(tmp_path, noise(SIZE), "ci16_le")
    for data, flags in [(tmp_path / "sky.wav", TUNING), (metadata.with_suffix(".sigmf-data"), [])]:
        os.truncate(data, 4 * SIZE // 2 + 45)
        assert "cut short" in split(data, tmp_path, *flags).stderr
        assert {wu.size for wu in workunits_in(tmp_path / "out")} == {2**15}


def test_ctrl_c_on_a_pipe_keeps_what_has_arrived(tmp_path):
    command = [BUILD / "starsieve-wu", "split", "-", "-o", tmp_path, "--format=cf32", *RAW]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as splitter:
        splitter.stdin.write(encoded(noise(SIZE), "cf32"))  # far more than a pipe holds
        splitter.stdin.flush()
        splitter.send_signal(signal.SIGINT)
        assert splitter.wait() == 0
    assert len(workunits_in(tmp_path)) >= 6


def test_a_wide_band_needs_few_open_files(tmp_path):
    (tmp_path / "sky.cu8").write_bytes(np.random.default_rng(1).bytes(2 * 240 * 1024))
    split(
        *(tmp_path / "sky.cu8", tmp_path, "--sample-rate", "2.4M", *TUNING),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16)),
    )
    assert len(list((tmp_path / "out").iterdir())) == 256


def test_pointing(tmp_path):
    recording = write_sigmf(tmp_path, noise(SIZE))
    flags = ["--ra", 23.999, "--dec", -60, "--beam-width", 0.02, "--telescope", "<Dish & Co>"]
    split(recording, tmp_path, *flags)
    assert workunits_in(tmp_path / "out")[0].number("true_angle_range") == 0
    split(recording, tmp_path, *flags, "--drift-scan")
    workunit = workunits_in(tmp_path / "out")[0]
    degrees = 360 / 86164.09 * SIZE / RATE
    assert workunit.number("true_angle_range") == pytest.approx(degrees / 2)
    assert workunit.number("end_ra") == pytest.approx(degrees / 15 - 0.001)
    assert "<Dish & Co>" in run("starsieve-wu", "info", workunit.path).stdout


def test_a_terminal_shows_progress(tmp_path):
    ours, theirs = pty.openpty()
    command = [BUILD / "starsieve-wu", "split", write_sigmf(tmp_path, noise(9000)), "-o", tmp_path]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    assert b"%" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    "contents, flags, message",
    [
        (b"x" * 99_000, RAW, "--format"),
        (b"x" * 99_000, ["--format=cu8", *TUNING], "--sample-rate"),
        (b"x" * 99_000, ["--format=cu8", *RAW[:2], *RAW[4:]], "--frequency"),
        (b"x" * 99_000, ["--format=cu8", *RAW[:4]], "--time"),
        (b"x" * 99_000, ["--format=cu8", *RAW, "--band=1:2"], "--band is outside"),
        (b"x" * 99_000, ["--format=cu8", "--rate=1e12", *TUNING], "sample rate"),
        (b"x" * 99_000, ["--format=cu8", *RAW, "--set=max_signals=0"], "max_signals"),
        (b"x" * 100, ["--format=cu8", *RAW], "too short"),
        (b"", ["--format=cu8", *RAW], "empty"),
        (b"RIFF\0\0\0\0WAVEfmt ", TUNING, "ends before"),
        (b"RIFF\0\0\0\0WAVEfmt \4\0\0\0\1\0\1\0", TUNING, "needs two"),
    ],
    ids=range(11),
)
def test_an_unusable_recording_is_refused_with_the_cause(tmp_path, contents, flags, message):
    (tmp_path / "sky").write_bytes(contents)
    assert message in split(tmp_path / "sky", tmp_path, *flags, status=1).stderr
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.parametrize(
    "key, value",
    [
        ("core:datatype", "rf32_le"),
        ("core:sample_rate", "fast"),
        ("core:num_channels", 2),
        ("core:sample_start", -1),
        ("core:datetime", "2026-02-30T00:00:00Z"),
    ],
)
def test_bad_metadata_is_refused_by_name(tmp_path, key, value):
    path = write_sigmf(tmp_path, noise(9000))
    metadata = json.loads(path.read_text())
    metadata["global"][key] = metadata["captures"][0][key] = value
    path.write_text(json.dumps(metadata))
    assert key in split(path, tmp_path, status=1).stderr


def test_bytes_that_are_not_samples_are_skipped(tmp_path):
    data = encoded(BURSTS[1].iq(), "ci16_le")
    (tmp_path / "sky.dat").write_bytes(b"abc" + data[:4000] + b"defgh" + data[4000:] + b"end")
    layout = {"core:dataset": "sky.dat", "core:trailing_bytes": 3, "core:offset": 70}
    metadata = {
        "global": {"core:datatype": "ci16_le", "core:sample_rate": RATE} | layout,
        "captures": [
            {"core:sample_start": 70, "core:header_bytes": 3} | FIRST_CAPTURE,
            {"core:sample_start": 1070, "core:header_bytes": 5},
        ],
    }
    (tmp_path / "sky.sigmf-meta").write_text(json.dumps(metadata))
    assert not split(tmp_path / "sky.sigmf-meta", tmp_path).stderr
    BURSTS[1].check(tmp_path / "out")


def test_a_failed_write_is_an_error_and_leaves_no_short_workunit(tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    recording = write_sigmf(tmp_path, noise(SIZE))
    assert "cannot write" in split(recording, tmp_path, status=1, preexec_fn=limit_file_size).stderr
    assert not list((tmp_path / "out").iterdir())
