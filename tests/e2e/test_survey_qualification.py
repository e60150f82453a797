"""What docs/survey.md promises of whole surveys, on seeded scenes."""

import numpy as np
import pytest
from recording_files import Split, guppi_blocks, write
from survey_inputs import CENTRE, STRETCH, Tone, samples_of, survey, write_recording, write_samples

SURE = ("--false-alarms", 1e-3)  # so that every row is a tone that was put in
SLOW = ("--max-drift", 4, *SURE)
full = pytest.mark.full


def scattered(count, rate, seconds, snrs, seed):
    """Tones anywhere in the band, which stay in it. A third of them drift slowly."""
    chance, tones = np.random.default_rng(seed), []
    while len(tones) < count:
        drift = chance.uniform(-20, 20) * chance.choice([1, 1, 0.1])
        tone = Tone(chance.uniform(-0.5, 0.5) * rate, drift, np.exp(chance.uniform(*np.log(snrs))))
        if abs(tone.at(seconds)) < rate / 2:
            tones.append(tone)
    return tones


def misses(row, tone):
    """How far off its frequency, drift and snr are, in their stated errors."""
    return [
        (row["offset"] - tone.offset) / row["freq_error_hz"],
        (row["drift_hz_per_s"] - tone.drift) / row["drift_error_hz_per_s"],
        (row["snr"] - tone.snr) / row["snr_error"],
    ]


def a_row_each(rows, tones):
    """The rows in the order of the tones. Each has to be where its tone is, and none left over."""
    assert len(rows) == len(tones)
    matched = [min(rows, key=lambda row: np.hypot(*misses(row, tone)[:2])) for tone in tones]
    assert len({row["rank"] for row in matched}) == len(tones)
    assert np.abs(list(map(misses, matched, tones)))[:, :2].max() < 4
    return matched


def assert_errors_hold(rows, tones):
    off_by = np.array(list(map(misses, a_row_each(rows, tones), tones)))
    assert np.abs(off_by).max() < 4
    assert np.sqrt((off_by**2).mean(0)).max() < 1 + 3 / np.sqrt(2 * len(tones))


@pytest.mark.parametrize(
    ("count", "rate", "snrs"),
    [
        (8, 8000, (2, 1e6)),
        pytest.param(60, 30000, (2, 1e6), marks=full),
        pytest.param(40, 16000, (2, 3), marks=full),
    ],
)
def test_each_tone_is_one_row_within_its_errors(tmp_path, count, rate, snrs):
    tones = scattered(count, rate, STRETCH, snrs, seed=count)
    meta = write_recording(tmp_path / "sky", tones, rate, STRETCH)
    assert_errors_hold(survey(tmp_path / "found", meta, *SURE), tones)


@full
@pytest.mark.parametrize("snr", [1.3, 30, 1e6])
def test_tones_across_channels_and_stretches_are_a_row_each(tmp_path, snr):
    # They sweep the whole band between them, so each meets the edge of a channel.
    tones = [Tone(-9000, 19.3, snr), Tone(8500, -17.1, snr), Tone(-3100, 19.9, snr)]
    meta = write_recording(tmp_path / "sky", tones, rate=20000, seconds=330)
    rows = survey(tmp_path / "found", meta, *SURE)
    assert_errors_hold(rows, tones)
    assert {row["verdict"] for row in rows} == {"candidate"}


@full
def test_a_tone_on_the_edge_between_two_channels_is_one_row(tmp_path):
    rate, seconds = 48000, 54
    empty = write_recording(tmp_path / "sky", [], rate, seconds)
    workunits = Split(tmp_path, empty, "--depth", "quick", *SLOW).workunits
    bases = np.unique([workunit.base - CENTRE for workunit in workunits])
    edges = [edge for edge in (bases[1:] + bases[:-1]) / 2 if 10 < abs(edge) < 0.49 * rate]
    assert len(edges) >= 4
    kinds = [(0, 1e6), (0.05, 3), (0, 4), (-3, 1e6), (2, 100), (-0.3, 1e4)]
    tones = [
        Tone(edge - drift * seconds / 2, drift, snr)
        for edge, (drift, snr) in zip(edges, kinds, strict=False)
    ]
    meta = write_recording(tmp_path / "sky", tones, rate, seconds)
    a_row_each(survey(tmp_path / "found", meta, *SLOW), tones)


@full
def test_a_cadence_gives_each_source_one_row_and_its_verdict(tmp_path):
    rate = 16000
    tones = scattered(24, rate, 600, (2, 1e6), seed=5)
    local, passing = tones[:8], tones[8:12]
    first = write_recording(tmp_path / "first", tones, rate, 150)
    off = write_recording(tmp_path / "off", local, rate, STRETCH, start=240, seed=2)
    last = write_recording(tmp_path / "last", local + tones[12:], rate, STRETCH, start=480, seed=3)
    rows = a_row_each(survey(tmp_path / "found", first, last, "--off", off, *SURE), tones)
    assert [(row["verdict"], row["on_recordings"]) for row in rows] == (
        len(local) * [("interference", 2)]
        + len(passing) * [("candidate", 1)]
        + 12 * [("candidate", 2)]
    )
    assert {row["rank"] for row in rows[12:]} == set(range(1, 13))


@pytest.mark.parametrize("drift", [0.4, *(pytest.param(d, marks=full) for d in (0, -5.5, 19))])
def test_a_faint_tone_is_found_beside_a_loud_carrier(tmp_path, drift):
    tones = [Tone(-1234.5, 0, 1e5), Tone(-934.5, drift, 3)]  # at -5.5 Hz/s they cross
    meta = write_recording(tmp_path / "sky", tones, 6000, STRETCH)
    assert_errors_hold(survey(tmp_path / "found", meta, *SURE), tones)


@full
@pytest.mark.parametrize("snr", [10, 1e3, 1e5])
def test_imperfect_tones_are_a_row_each(tmp_path, snr):
    tones = [Tone(-1500, 1, snr, wander=2), Tone(400, -2, snr, curvature=0.01)]
    tones.append(Tone(1300, 0, snr, wander=3, period=90))
    meta = write_recording(tmp_path / "sky", tones, seconds=250)
    rows = sorted(survey(tmp_path / "found", meta, *SLOW), key=lambda row: row["offset"])
    assert [row["verdict"] for row in rows] == ["candidate", "candidate", "interference"]


def test_a_satellites_pass_is_one_row_and_hides_no_other(tmp_path):
    # Its drift goes from -1.4 to -17 Hz/s and back.
    satellite = Tone(0, -9, 1e3, wander=-280, period=230)
    beside = Tone(-300, -3, 5)
    meta = write_recording(tmp_path / "sky", [satellite, beside], 6000, 2 * STRETCH)
    loud, faint = survey(tmp_path / "found", meta, *SURE)
    assert (loud["verdict"], loud["drift_measured"]) == ("candidate", 1)
    assert loud["last_seen_s"] - loud["first_seen_s"] > 2 * STRETCH - 5
    assert_errors_hold([faint], [beside])


def clipped(samples):
    parts = np.round(16 * samples.view(np.float32)).clip(-127, 127)
    return parts.view(np.complex64)


def signs(samples):
    return np.sign(samples.view(np.float32)).view(np.complex64)


@full
@pytest.mark.parametrize(
    ("receiver", "bits", "loud"),
    [(clipped, 16, 2), (signs, 16, 2), (np.asarray, 8, 2), (np.asarray, 4, 1), (np.asarray, 2, 2)],
)
def test_a_quantiser_adds_no_source(tmp_path, receiver, bits, loud):
    tones = [Tone(1310.3, 0.73, 1e6), Tone(-2222.7, -1.91, 3e4)][:loud]
    meta = write_samples(tmp_path / "sky", receiver(samples_of(tones, 9000, STRETCH)), 9000)
    a_row_each(survey(tmp_path / "found", meta, "--bits", bits, *SLOW), tones)


@full
def test_two_polarisations_find_what_one_would_miss(tmp_path):
    rate, seconds = 8000, STRETCH
    tones = [Tone(-3000 + 500 * i, 0.31 * i - 2, 0.75) for i in range(12)]
    both = np.stack([samples_of(tones, rate, seconds, seed=seed) for seed in (1, 2)], -1)

    def found(sky):
        path = write(tmp_path / "sky.0000.raw", b"".join(guppi_blocks(sky[None], rate, 2**13)))
        return survey(tmp_path / "found", path, *SLOW)

    assert len(found(both[:, :1])) < len(found(both)) >= 11


@full
def test_deep_finds_what_quick_does_not(tmp_path):
    tones = [Tone(-1500 + 400 * i, 0.23 * i - 0.9, 0.55) for i in range(8)]
    meta = write_recording(tmp_path / "sky", tones, seconds=STRETCH)
    flags = (meta, "--max-drift", 1, *SURE)
    assert len(survey(tmp_path / "quick", *flags)) <= 3
    assert len(survey(tmp_path / "deep", *flags, "--depth", "deep")) >= 7


@full
@pytest.mark.parametrize(
    ("depth", "trials", "seconds", "drift"), [("quick", 100, 14, 20), ("deep", 20, 54, 0.1)]
)
def test_noise_gives_no_more_sources_than_it_may(tmp_path, depth, trials, seconds, drift):
    allowed, found = 1, 0
    flags = ("--false-alarms", allowed, "--depth", depth, "--max-drift", drift, "--waterfalls", 0)
    for seed in range(trials):
        meta = write_recording(tmp_path / "sky", [], 16000, seconds, seed=100 + seed)
        found += len(survey(tmp_path / str(seed), meta, *flags))
    print(f"{found} sources in {trials} surveys")
    assert 0 < found <= allowed * trials
