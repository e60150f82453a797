"""The splitter makes no signal that is not in the recording, and spoils none that is."""

import resource

import numpy as np
import pytest
from recording_files import (
    CENTRE,
    EXAMPLES,
    START,
    Split,
    noise,
    spectrum,
    strongest,
    tone,
    write_sigmf,
)
from wu_files import search


def lines(workunit):
    """Where the power is 25 times that of the noise nearby, as in one of 10^11 bins of noise."""
    sky, power = spectrum(workunit)
    floor = np.median(power.reshape(-1, 256), axis=1) / np.log(2)
    floor = np.max([np.roll(floor, shift) for shift in (-1, 0, 1)], axis=0)
    return sky[power > 25 * np.repeat(floor, 256)]


def through_passband(iq, rate, low, high, stopband):
    frequency = np.fft.fftfreq(len(iq), 1 / rate)
    return np.fft.ifft(
        np.fft.fft(iq) * np.where((frequency > low) & (frequency < high), 1, stopband)
    )


def test_the_example_has_one_tone(tmp_path):
    workunits = Split(tmp_path, EXAMPLES / "signals/near_top_edge.sigmf-meta").workunits
    found = [hit for wu in workunits for hit in search(wu.path, "chirp_limit=0.1")]
    frequencies = [hit["detection_freq"] for hit in found if hit["kind"] == "spike"]
    assert frequencies
    assert frequencies == pytest.approx(len(frequencies) * [CENTRE + 23_900], abs=100)
    assert all(abs(hit["detection_freq"] - CENTRE) <= 24_000 for hit in found)


@pytest.mark.parametrize("rate", [22_050, 48_000, 250_000])
@pytest.mark.parametrize("inside", [10, 300, -10, -300])
def test_a_tone_at_an_edge_of_the_band_is_not_seen_at_the_other(tmp_path, rate, inside):
    offset = np.sign(inside) * rate / 2 - inside
    iq = noise(rate) + tone(rate, rate, offset, 1000)
    workunits = Split(tmp_path, write_sigmf(tmp_path, iq, rate)).workunits
    assert all(abs(wu.base - CENTRE) + wu.rate / 2 <= rate / 2 + 1e-3 for wu in workunits)
    seen = np.concatenate([lines(wu) for wu in workunits])
    assert len(seen) > 0 and abs(seen - CENTRE - offset).max() < 8


@pytest.mark.parametrize(
    "rate, low, high, stopband",
    [
        (12_000, -5000, 5000, 0),
        (12_000, -5000, 5000, 0.03),
        (12_000, 300, 3000, 1e-3),
        (12_000, 500, 1000, 0),
        (48_000, -20_000, 20_000, 1e-4),
        (48_000, -9000, 6000, 0),
    ],
)
def test_a_steep_passband_gives_its_tone_and_nothing_else(tmp_path, rate, low, high, stopband):
    size = 2**16 * (rate // 9600)
    iq = through_passband(noise(size), rate, low, high, stopband)
    for workunit in Split(tmp_path, write_sigmf(tmp_path, iq, rate)).workunits:
        assert search(workunit.path, "chirp_limit=0.05") == []

    split = Split(tmp_path, write_sigmf(tmp_path, iq + tone(size, rate, 777, 30), rate))
    seen = np.concatenate([lines(wu) for wu in split.workunits])
    assert len(seen) > 0 and abs(seen - CENTRE - 777).max() < 1


@pytest.mark.parametrize("snr", [1e3, 1e6, 1e8])
@pytest.mark.parametrize("offset, stopband", [(2222.2, 1), (-5990, 1), (23_950, 1), (2222.2, 0)])
def test_a_loud_tone_has_no_alias_or_harmonic_for_the_survey(tmp_path, snr, offset, stopband):
    rate, size = 48_000, 5 * 2**16
    iq = through_passband(noise(size), rate, -3000, 3000, stopband) + tone(size, rate, offset, snr)
    split = Split(tmp_path, write_sigmf(tmp_path, iq, rate), "--depth", "quick")
    seen = np.array([sky for wu in split.workunits for sky in lines(wu) if wu.owns(sky)])
    assert len(seen) > 0 and abs(seen - CENTRE - offset).max() < 8


@pytest.mark.parametrize("loud", [pytest.param(0, marks=pytest.mark.full), 1e6])
def test_a_faint_tone_keeps_its_strength_for_the_survey(tmp_path, loud):
    """Against the recording's own spectrum, which has the very same noise."""
    rate, size, offset = 48_000, 5 * 63 * 2**14, 1200
    iq = noise(size) + tone(size, rate, offset, 0.3) + tone(size, rate, 2500.3, loud)
    recorded = abs(np.vdot(tone(size, rate, offset, rate) * np.hanning(size), iq)) ** 2
    flags = ["--depth", "quick", "--band", f"{CENTRE + 1000}:{CENTRE + 2000}"]
    (workunit,) = Split(tmp_path, write_sigmf(tmp_path, iq, rate), *flags).workunits
    sky, power = spectrum(workunit)
    kept = power[abs(sky - CENTRE - offset).argmin()]
    assert kept == pytest.approx(recorded / (3 / 8 * size), rel=0.05)


@pytest.mark.parametrize("rate", [16_000, pytest.param(48_000, marks=pytest.mark.full)])
@pytest.mark.parametrize("max_drift", [0, 20, 200])
def test_every_track_lies_whole_in_the_workunit_that_owns_it(tmp_path, rate, max_drift):
    path = write_sigmf(tmp_path, noise(rate * 112), rate)
    workunits = Split(tmp_path, path, "--depth", "quick", "--max-drift", max_drift).workunits
    first = [wu for wu in workunits if wu.start == workunits[0].start]
    lows, highs = ([wu.number(edge) for wu in first] for edge in ["own_low", "own_high"])
    assert lows + [CENTRE + rate / 2] == [CENTRE - rate / 2] + highs
    end = max((wu.start - START).total_seconds() + wu.size / wu.rate for wu in workunits)
    assert end == pytest.approx(112, rel=1 / 64)
    assert 0.099 < sum(wu.number("tone_false_alarms") for wu in workunits) < 0.1001
    if len(first) > 1:
        for wu, low, high in zip(first, lows, highs, strict=True):
            reach = max(high - wu.base, wu.base - low) + max_drift * wu.size / wu.rate / 2
            assert reach + 0.04 * (high - low) <= wu.rate / 2  # short of the filter's slope


def test_the_fastest_track_keeps_its_power_across_an_edge(tmp_path):
    rate, size = 48_000, 5 * 63 * 2**14
    start = 1 - 20 * size / rate / 2  # half way, it has just passed the middle of the band
    iq = noise(size) + tone(size, rate, start, 30, drift=20)
    split = Split(tmp_path, write_sigmf(tmp_path, iq, rate), "--depth", "quick")
    found, power = strongest(split.owner(CENTRE + 1), drift=20)
    assert found == pytest.approx(CENTRE + start, abs=0.01)
    # The window leaves 2/3, and at least 0.72 of that between two bins.
    assert power > 0.9 * 0.72 * 2 / 3 * 30 * size / rate


def test_the_surveys_gain_is_constant_and_a_dropout_is_zeros(tmp_path):
    iq = noise(5 * 2**16) * np.repeat([1, 0, 3, 1], 5 * 2**14)
    split = Split(tmp_path, write_sigmf(tmp_path, iq, 48_000), "--depth", "quick")
    for workunit in split.workunits:
        levels = workunit.samples().reshape(4, -1)[:, 32:-32].std(axis=1)
        assert levels[1] == 0
        assert levels / levels[0] == pytest.approx([1, 0, 3, 1], rel=0.03)


def test_a_dropout_gives_the_five_finders_no_signal(tmp_path):
    iq = noise(5 * 2**16) * np.repeat([1, 0, 1, 1, 0], 2**16)
    for workunit in Split(tmp_path, write_sigmf(tmp_path, iq, 48_000)).workunits[:2]:
        assert search(workunit.path, "chirp_limit=0.05") == []


def test_scratch_space_holds_one_stretch_however_long_the_recording(tmp_path):
    """The spool is the largest file: 107 s of 4 bytes a sample."""
    path = write_sigmf(tmp_path, noise(12_000 * 400), 12_000)
    limit = 6 << 20

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    assert len(Split(tmp_path, path, "--depth=quick", preexec_fn=limit_file_size).workunits) == 4
