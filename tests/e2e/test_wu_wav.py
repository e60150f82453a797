"""starsieve-wu split on WAV files as recorders leave them."""

import os
import struct
import subprocess

import numpy as np
import pytest
from recording_files import (
    CENTRE,
    START,
    TUNING,
    Split,
    auxi,
    chunk,
    likeness,
    noise,
    refusal,
    wav,
    wav_format,
    write,
)

DATA = (noise(8192).view("f4") * 3000).astype("<i2").tobytes()
HEAD = [wav_format(), auxi()]
LIST = chunk(b"LIST", b"INFO" + chunk(b"ISFT", b"recorder"))


def kiwi_chunks(size):
    return [
        chunk(b"kiwi", struct.pack("<BBII", 0, 0, 443063, first))
        + chunk(b"data", DATA[first : first + size])
        for first in range(0, len(DATA), size)
    ]


def rf64(stated):
    sizes = chunk(b"ds64", struct.pack("<QQQI", 0, stated, stated // 4, 0))
    return b"RF64" + wav(sizes, *HEAD, chunk(b"data", DATA, 2**32 - 1))[4:]


# With what each earns a warning for.
FILES = {
    "stale": (wav(*HEAD, chunk(b"data", DATA, 4096)), "stale"),
    "stale within a sample": (wav(*HEAD, chunk(b"data", DATA, 4097)), "stale"),
    "stale by one sample": (wav(*HEAD, chunk(b"data", DATA, len(DATA) - 4)), "stale"),
    "zero": (b"RIFF\0\0\0\0" + wav(*HEAD, chunk(b"data", DATA, 0))[8:], "stale"),
    "stale RF64": (rf64(4096), "stale"),
    "zero RF64": (rf64(0), "stale"),
    "too large": (wav(*HEAD, chunk(b"data", DATA, 2 * len(DATA))), "cut short"),
    "unknown size": (wav(*HEAD, chunk(b"data", DATA, 2**32 - 1)), ""),
    "auxi first": (wav(auxi(), wav_format(), chunk(b"data", DATA)), ""),
    "auxi after others": (wav(wav_format(), chunk(b"data", DATA), LIST, auxi()), ""),
    "unknown chunks last": (wav(*HEAD, chunk(b"data", DATA), chunk(b"cue ", b"odd") + b"\0"), ""),
    "odd chunk first": (wav(chunk(b"bext", b"odd") + b"\0", *HEAD, chunk(b"data", DATA)), ""),
    "two data chunks": (wav(*HEAD, chunk(b"data", DATA[:40]), chunk(b"data", DATA[40:])), ""),
    "empty data chunk": (wav(*HEAD, chunk(b"data", b""), chunk(b"data", DATA)), ""),
    "kiwi": (wav(*HEAD, *kiwi_chunks(2048)), ""),
    "kiwi, killed": (wav(*HEAD, *kiwi_chunks(2000)) + b"kiwi\n\0\0\0\0\0", ""),
    "endless chunk": (wav(*HEAD, chunk(b"data", DATA), chunk(b"LIST", DATA, 2**30)), "left out"),
    "two files": (2 * wav(*HEAD, chunk(b"data", DATA)), "second WAV"),
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    split = Split(folder, write(folder / "clean.wav", wav(*HEAD, chunk(b"data", DATA))))
    (workunit,) = split.workunits
    assert likeness(workunit.samples().conj(), noise(8192)) > 0.99
    return split.contents()


@pytest.mark.parametrize("name", FILES)
def test_no_sample_is_dropped(tmp_path, clean, name):
    contents, warning = FILES[name]
    path = write(tmp_path / "sky.wav", contents)
    split = Split(tmp_path, path)
    assert split.contents() == clean
    assert warning in split.said if warning else not split.said
    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as pipe:
        assert Split(tmp_path, "-", *TUNING, stdin=pipe.stdout).contents() == clean


def test_samples_that_spell_a_name_are_still_samples(tmp_path):
    data = DATA[:4096] + b"abcd\x08\0\0\0" + DATA[4104:]
    whole, stale = (wav(*HEAD, chunk(b"data", data, size)) for size in (None, 4096))
    wanted = Split(tmp_path, write(tmp_path / "sky.wav", whole)).contents()
    assert Split(tmp_path, write(tmp_path / "sky.wav", stale)).contents() == wanted


def test_an_auxi_without_a_time_still_gives_the_frequency(tmp_path, clean):
    tuning = chunk(b"auxi", struct.pack("<32xI", CENTRE))
    path = write(tmp_path / "sky.wav", wav(wav_format(), tuning, chunk(b"data", DATA)))
    assert Split(tmp_path, path, *TUNING[2:]).contents() == clean


@pytest.mark.full
@pytest.mark.parametrize("stated", [1 << 17, 0], ids=["wrapped", "zero"])
def test_a_file_past_4_gib(tmp_path, stated):
    """All but its last 8,192 samples are a hole. The wrapped size is followed by the auxi."""
    rate, hole = 160_000, 1 << 32
    end = noise(8192).astype("<c16").tobytes()
    with open(tmp_path / "sky.wav", "wb") as file:
        file.write(wav(wav_format(3, rate=rate, bits=64), chunk(b"data", b"", stated)))
        file.seek(hole, os.SEEK_CUR)
        file.write(end + (auxi() if stated else b""))
    flags = ["--band", f"{CENTRE + 1}:{CENTRE + 2}", "--depth", "quick"]
    split = Split(tmp_path, tmp_path / "sky.wav", *flags, *([] if stated else TUNING))
    assert "wrapped" in split.said
    last = split.workunits[-1]
    heard = np.flatnonzero(abs(last.samples()) > 1)
    seconds = (last.start - START).total_seconds() + heard[[0, -1]] / last.rate
    assert seconds == pytest.approx((hole + np.array([0, len(end)])) / 16 / rate, abs=0.004)


@pytest.mark.parametrize(
    "head, message",
    [
        ([wav_format(block=2)], "block align"),
        ([wav_format(bits=24, block=4)], "block align"),
        ([wav_format(byte_rate=192_000)], "byte rate"),
        ([wav_format(), wav_format(rate=48_000)], "two fmt"),
        ([wav_format(coding=3)], "neither PCM nor float"),
        ([wav_format(channels=4)], "4 channel"),
        ([wav_format(rate=0)], "--sample-rate"),
        ([], "no fmt"),
    ],
    ids=range(8),
)
def test_fields_that_cannot_be_right_are_refused(tmp_path, head, message):
    path = write(tmp_path / "sky.wav", wav(*head, auxi(), chunk(b"data", DATA)))
    assert message in refusal(tmp_path, path)


def test_a_flag_settles_which_rate_is_right(tmp_path, clean):
    contents = wav(wav_format(rate=48_000, byte_rate=48_000), auxi(), chunk(b"data", DATA))
    assert Split(tmp_path, write(tmp_path / "a.wav", contents), "--rate=12k").contents() == clean
