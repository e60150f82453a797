"""How starsieve-wu split knows what a file is, and what it says of one that it cannot use."""

import os
import resource
import struct
from datetime import timedelta

import numpy as np
import pytest
from programs import run
from recording_files import (
    CENTRE,
    EXAMPLES,
    START,
    TUNING,
    Split,
    auxi,
    chunk,
    guppi_blocks,
    guppi_cards,
    guppi_header,
    noise,
    refusal,
    sigmf_metadata,
    strongest,
    wav,
    wav_format,
    write,
    write_sigmf,
)

SAMPLES = chunk(b"data", (noise(2048).view("f4") * 3000).astype("<i2").tobytes())
RAW = ["--sample-rate", "48k", *TUNING]


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("same/*")), ids=lambda path: path.name)
def test_the_examples_give_the_same_workunits(tmp_path, path):
    clean = Split(tmp_path, EXAMPLES / "same/clean.wav")
    assert strongest(clean.workunits[0])[0] == pytest.approx(CENTRE + 1500, abs=1)
    is_stale = path.name == "stale_size.wav"
    split = Split(tmp_path, path, *(TUNING if is_stale else []))
    assert split.contents() == clean.contents()
    assert ("warning" in split.said) == is_stale


@pytest.mark.parametrize(
    "name, message",
    [
        ("wrong_block_align.wav", "block size"),
        ("needs_extension.sigmf-meta", "extension"),
        ("all_zero.sigmf-meta", "no signal at all"),
    ],
)
def test_the_examples_that_are_refused(tmp_path, name, message):
    assert message in refusal(tmp_path, EXAMPLES / "refused" / name)


@pytest.mark.parametrize(
    "name, frequency, hours_off, warning",
    [
        ("SDRSharp_20260102_030405Z_10489750000Hz_IQ.wav", 10_489_750_000, 0, ""),
        ("SDRSharp_20260102_030405Z_7100kHz_IQ (1).WAV", 7_100_000, 0, ""),
        ("HDSDR_20260102_030405Z_14070kHz_RF.wav", 14_070_000, 0, ""),
        ("HDSDR_20260102_030405Z_14070kHz_AF.wav", 14_070_000, 0, "audio"),
        ("SDRuno_20260102_030405Z_88110kHz.wav", 88_110_000, 0, ""),
        ("20260102T030405Z_77500_kiwi.example_iq.wav", 77_500, 0, ""),
        ("baseband_1420405751Hz_03-04-05_02-01-2026.wav", 1_420_405_751, 5, "local time"),
    ],
)
def test_a_name_gives_the_tuning_and_says_so(tmp_path, name, frequency, hours_off, warning):
    path = write(tmp_path / name, wav(wav_format(), SAMPLES))
    split = Split(tmp_path, path, env=os.environ | {"TZ": "EST5"})
    (workunit,) = split.workunits
    assert workunit.base == frequency
    assert abs(workunit.start - START - timedelta(hours=hours_off)) < timedelta(milliseconds=1)
    assert f"from the file's name: the frequency {frequency} Hz, the time" in split.said
    assert warning in split.said and ("warning" in split.said) == bool(warning)


def test_metadata_outranks_the_name_and_flags_outrank_both(tmp_path):
    contents = wav(wav_format(), auxi(), SAMPLES)
    path = write(tmp_path / "HDSDR_20200101_000000Z_7100kHz_RF.wav", contents)
    split = Split(tmp_path, path)
    assert not split.said
    assert (split.workunits[0].base, split.workunits[0].start.year) == (CENTRE, 2026)
    assert Split(tmp_path, path, "--frequency", "5M").workunits[0].base == 5e6

    path = write(tmp_path / "gqrx_20260102_030405_7100000_12000_fc.raw", noise(2048).tobytes())
    split = Split(tmp_path, path, "--sample-rate", "8k")
    assert (split.workunits[0].base, split.workunits[0].rate) == (7.1e6, 8000)
    assert "the sample type" in split.said and "rate" not in split.said


@pytest.mark.parametrize("name", ["sky", "sky.raw", "sky.dat"])
def test_other_formats_are_refused_by_name(tmp_path, name):
    from baseband import data

    def sample(key):
        with open(getattr(data, f"SAMPLE_{key}"), "rb") as file:
            return file.read()

    for contents, format_name in [
        *((sample(key), "DADA") for key in ["DADA", "MEERKAT_DADA"]),
        *((sample(key), "VDIF") for key in ["VDIF", "MWA_VDIF", "AROCHIME_VDIF", "BPS1_VDIF"]),
        (sample("MARK5B"), "Mark 5B"),
        (struct.pack("<I", 12) + b"HEADER_START" + SAMPLES, "filterbank"),
        (b"\x89HDF\r\n\x1a\n" + SAMPLES, "HDF5"),
        (b"\x93NUMPY" + SAMPLES, "NumPy"),
    ]:
        said = refusal(tmp_path, write(tmp_path / name, contents), *RAW)
        assert format_name in said and "--format" not in said


def test_a_format_that_contradicts_the_file_earns_a_warning(tmp_path):
    path = EXAMPLES / "signals/lower_sideband.0000.raw"
    assert "looks like GUPPI" in Split(tmp_path, path, "--format=ci8", *RAW).said


DEAD = {
    "zeros.ci16": bytes(99_000),
    "middle.cu8": b"\x80\x7f" * 50_000,
    "nan.cf32": np.full(20_000, np.nan, "<f4").tobytes(),
    "one_click.ci8": bytes(50_000) + b"\1" + bytes(50_001),
    "zeros.wav": wav(wav_format(bits=8), chunk(b"data", b"\x80" * 99_000)),
    "zeros.raw": b"".join(guppi_blocks(np.zeros((2, 9999, 2)), 48e3, 4096, NBITS=2)),
}


@pytest.mark.parametrize("name", DEAD)
def test_a_recording_of_nothing_is_refused(tmp_path, name):
    flags = ["--rate=12k", *TUNING] if name == "one_click.ci8" else RAW
    assert "no signal at all" in refusal(tmp_path, write(tmp_path / name, DEAD[name]), *flags)


def test_an_empty_output_is_not_taken_for_the_current_folder(tmp_path):
    done = run(
        "starsieve-wu", "split", EXAMPLES / "same/clean.wav", "-o", "", status=1, cwd=tmp_path
    )
    assert "cannot make the folder" in done.stderr and not list(tmp_path.iterdir())


def test_megahertz_taken_for_hertz_earns_a_warning(tmp_path):
    split = Split(tmp_path, write_sigmf(tmp_path, noise(9000), 48e3), "--frequency", 1420.4)
    assert "below half the sample rate" in split.said and "1420.4M" in split.said


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))


def guppi_claiming(**cards):
    return guppi_header(guppi_cards(2, 2, 8192, 12e3) | cards) + SAMPLES[:8192]


ABSURD = {
    "block.raw": (guppi_claiming(BLOCSIZE=10**15), "BLOCSIZE"),
    "missing_block.raw": (guppi_claiming(BLOCSIZE=2**31), "BLOCSIZE"),
    "channels.raw": (guppi_claiming(OBSNCHAN=2**40), "OBSNCHAN"),
    "overlap.raw": (guppi_claiming(OVERLAP=10**9), "OVERLAP"),
    "bits.raw": (guppi_claiming(NBITS=0), "NBITS"),
    "interval.raw": (guppi_claiming(TBIN=1e-300), "sample rate"),
    "time.raw": (guppi_claiming(STT_IMJD=1e300), "time"),
    "leap.raw": (b"".join(guppi_claiming(PKTIDX=index) for index in [0, 1, 2**52]), "PKTIDX"),
    "endless_header.raw": (b"KEY     = 1".ljust(80) * 10_000, "END"),
    "format.wav": (wav(chunk(b"fmt ", wav_format()[8:], 2**32 - 2), SAMPLES), "ends before"),
    "rate.wav": (wav(wav_format(rate=10**9), auxi(), SAMPLES), "sample rate"),
    "fast.wav": (wav(wav_format(rate=6 * 10**8), auxi(), SAMPLES), "too short"),
    "nested.sigmf-meta": (b"[" * 10**6, "not JSON"),
    "start.sigmf-meta": (sigmf_metadata(12e3, captures=[{"core:sample_start": 1e30}]), "no count"),
}


@pytest.mark.parametrize("name", ABSURD)
def test_absurd_sizes_are_refused_in_little_time_and_memory(tmp_path, name):
    contents, message = ABSURD[name]
    write(tmp_path / "start.sigmf-data", SAMPLES)
    said = refusal(tmp_path, write(tmp_path / name, contents), preexec_fn=capped)
    assert message in said.rpartition(name)[2]
