"""How starsieve-report groups detections, ranks the groups and marks interference."""

import random

import pytest
from programs import MORE_CASES, TEST_WUS
from report_inputs import RATE, rows_of, signal, tone, write_result


def verdicts(tmp_path, *sources):
    """For each source's signals, the (rank, interference) of every group that they went into."""
    rows = iter(rows_of(write_result(tmp_path / "a.result", sum(sources, []))))
    return [
        {(int(r["group"]), r["likely_interference"] == "1") for _, r in zip(s, rows, strict=False)}
        for s in sources
    ]


@pytest.mark.parametrize("drift", [-20, -0.1, 0.03, 1.5])
def test_a_drifting_tone_ranks_above_noise_and_louder_interference(drift, tmp_path):
    interference, noise = tone(-3000, 0, 5000), [signal(4000, 20, 17.3, 26)]
    assert verdicts(tmp_path, interference, noise, tone(1000, drift, 120)) == [
        {(3, True)},
        {(2, False)},
        {(1, False)},
    ]


def test_tones_side_by_side_stay_apart(tmp_path):
    assert verdicts(tmp_path, tone(1000, 1, 300), tone(1020, 1, 200)) == [
        {(1, False)},
        {(2, False)},
    ]


def test_a_tone_survives_crossing_interference(tmp_path):
    interference, crossing = verdicts(tmp_path, tone(1000, 0, 5000), tone(900, 2, 120))
    assert interference == {(2, True)}
    assert (1, False) in crossing


def test_a_tone_that_leaves_the_band_comes_back_as_itself(tmp_path):
    times = [6.7 + 13.42 * i for i in range(8)]
    wrapped = [signal((4500 + 10 * t + RATE / 2) % RATE - RATE / 2, t, 10, 90) for t in times]
    assert verdicts(tmp_path, wrapped) == [{(1, False)}]


@pytest.mark.parametrize("drift", [-4.0, 4.0])
def test_drift_is_measured_where_the_search_overflowed_at_rate_zero(drift, tmp_path):
    width, chance = RATE / 512, random.Random(1)
    times = [3.5 * i + 1 for i in range(30)]
    spikes = [
        signal(round(drift * t / width) * width, t, 0, chance.uniform(24, 33), 512) for t in times
    ]
    rows = rows_of(write_result(tmp_path / "a.result", spikes))
    assert {(row["group"], row["likely_interference"]) for row in rows} == {("1", "0")}
    # The ends of the line are known to a bin.
    assert float(rows[0]["group_drift_hz_per_s"]) == pytest.approx(drift, abs=width / times[-1])


def test_unsteady_interference_is_one_group_though_strongest_at_a_chance_rate(tmp_path):
    chance = random.Random(2)
    spikes = [signal(1003, 50, 0.4, 1200, 32768)] + [
        signal(
            chance.gauss(1000, 3),
            chance.uniform(0, 107),
            chance.uniform(-0.5, 0.5),
            chance.uniform(300, 700),
            chance.choice([4096, 8192, 32768, 131072]),
        )
        for _ in range(2000)
    ]
    assert verdicts(tmp_path, spikes) == [{(1, True)}]


def test_echoes_go_with_the_loud_tone_that_causes_them_and_others_by_delay(tmp_path):
    caused = [signal(0, 47, 21, 9000, kind="autocorr", delay=0.001 + i / 1e4) for i in range(9)]
    real = [signal(0, 20, 2 + i / 1e3, 40, kind="autocorr", delay=4.05) for i in range(3)]
    assert verdicts(tmp_path, tone(1000, 0, 60000) + caused, real) == [{(2, True)}, {(1, False)}]


def test_neighbours_are_still_grouped_among_thousands_of_sources(tmp_path):
    places = [(3 * i - 4800, 6.7 + 13.42 * (i % 8), 0.5 + i % 37 * 0.7) for i in range(3000)]
    pairs = [
        [signal(f, t, r, 25 + i / 1e3), signal(f + 0.01, t, r + 0.001, 24.5)]
        for i, (f, t, r) in enumerate(places)
    ]
    found = verdicts(tmp_path, *pairs)
    # A few lie on another's line by chance.
    assert sum(len(groups) == 1 for groups in found) > 0.99 * len(pairs)
    assert len(set.union(*found)) > 0.99 * len(pairs)


def test_a_slow_tone_is_not_marked_for_the_gaussians_that_it_makes_at_rate_zero(tmp_path):
    shape = {"sigma": 3, "chisqr": 1, "null_chisqr": 9, "max_power": 9, "kind": "gaussian"}
    made = tone(1000, 0.05, 300) + [signal(1002.5, 50, 0, 9, 16384, **shape)]
    assert verdicts(tmp_path, made) == [{(1, False)}]


def test_faint_pulses_at_opposite_rates_do_not_add_up_to_interference(tmp_path):
    fold = {"kind": "pulse", "period": 3.05, "snr": 11, "thresh": 10.5, "len_prof": 116}
    rising, falling = signal(0, 50, 90, 2.2, 256, **fold), signal(300, 50, -60, 2.2, 256, **fold)
    assert verdicts(tmp_path, [rising], [falling]) == [{(1, False)}, {(2, False)}]


def test_a_train_of_bursts_is_one_source():
    assert {row["group"] for row in rows_of(TEST_WUS / "burst_train.result")} == {"1"}


def test_a_dropout_is_marked_though_it_is_never_reported_at_rate_zero():
    strongest = max(rows_of(TEST_WUS / "tracking_8bit.result"), key=lambda r: float(r["strength"]))
    assert strongest["likely_interference"] == "1"


def test_noise_stays_near_the_threshold_and_real_interference_is_marked():
    if not (MORE_CASES / "full").is_dir():
        pytest.skip("needs the further cases")
    for row in rows_of(MORE_CASES / "full"):
        assert 1 <= float(row["strength"]) < 1.5
        if row["likely_interference"] == "1":  # only bursts too brief to leave their bin
            swept = abs(float(row["chirp_rate_hz_per_s"])) * 2 * float(row["period_s"])
            assert swept < float(row["bin_width_hz"])
    rows = rows_of(MORE_CASES / "quick/fast_telescope.result")
    assert {(row["group"], row["likely_interference"]) for row in rows} == {("1", "1")}


def overflowed(path, signals):
    text = write_result(path, signals).read_text()
    path.write_text(text.replace("<max_signals>9999999", f"<max_signals>{len(signals)}"))
    return {(row["verdict"], row["group_drift_hz_per_s"], row["overflow"]) for row in rows_of(path)}


def test_an_overflow_gives_no_verdict_that_the_rest_of_the_search_could_change(tmp_path):
    path = tmp_path / "a.result"
    loud = [signal(1000, 0.03 * i, 0, 60, 256) for i in range(30)]
    assert overflowed(path, loud) == {("undecided", "", "1")}
    smeared = [signal(1000, 50, 0.4 + i / 100, 25, 16384) for i in range(3)]
    assert overflowed(path, smeared) == {("undecided", "", "1")}
    assert rows_of(write_result(path, smeared))[0]["verdict"] == "near the noise"


def test_an_overflow_keeps_the_verdicts_that_it_cannot_change(tmp_path):
    path = tmp_path / "a.result"
    lasting = [signal(1000, 3.4 * i + 1, 0, 60, 16384) for i in range(30)]
    assert overflowed(path, lasting) == {("interference", "0.0", "1")}
    assert {verdict for verdict, _, _ in overflowed(path, tone(1000, 2, 300))} == {"candidate"}


def test_a_burst_too_short_to_show_a_drift_claims_none(tmp_path):
    (row,) = rows_of(write_result(tmp_path / "a.result", [signal(1000, 50, 31, 200, 512)]))
    assert (row["verdict"], row["group_drift_hz_per_s"]) == ("undecided", "")
