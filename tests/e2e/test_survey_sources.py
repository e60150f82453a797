"""From detections to sources, verdicts and tables, on results whose every number is known."""

import importlib.util
import runpy
import shutil
from pathlib import Path

import pytest
from programs import ROOT, TEST_WUS, run
from report_inputs import rows_of
from survey_inputs import CENTRE, SPACING, STRETCH, Tone, blank, survey, write_results


@pytest.fixture
def cadence(tmp_path):
    """Surveys a recording for each list of tones: on, off, on and so on, 300 s apart."""

    def make(*scans, flags=(), **options):
        arguments = []
        for i, tones in enumerate(scans):
            folder = write_results(tmp_path / f"scan{i}", tones, 300 * i, **options)
            arguments += ["--off", folder] if i % 2 else [folder]
        return survey(tmp_path / "found", "--results", *arguments, *flags)

    return make


def offsets(rows):
    return [round(row["offset"]) for row in rows]


@pytest.mark.parametrize(
    "tone",
    [
        Tone(SPACING / 2 - 0.5 * STRETCH / 2, 0.5),  # listed by two channels
        Tone(-9000, 19.5),  # through two channels
        Tone(2000, -3, curvature=0.004),
        Tone(2000, 1, wander=3),
        Tone(2000, 1, snr=1e6),
        Tone(2000, 1, first=130, last=400),
    ],
)
def test_one_transmitter_is_one_row(cadence, tone):
    (row,) = cadence([tone], stretches=5)
    assert row["verdict"] == "candidate"
    assert row["snr"] == pytest.approx(tone.snr)
    assert row["offset"] == pytest.approx(
        tone.offset, abs=0.01 + 1e3 * tone.curvature + tone.wander
    )
    assert row["last_seen_s"] == pytest.approx(min(tone.last, 5 * STRETCH), abs=0.01)


def test_sources_that_cross_or_run_side_by_side_stay_apart(cadence):
    tones = [Tone(1000, 2, 40), Tone(1600, -2, 30), Tone(1004, 2, 20), Tone(1300, 0, 50)]
    rows = cadence(tones, stretches=3)
    assert offsets(rows) == [1000, 1600, 1004, 1300]
    assert [row["verdict"] for row in rows] == 3 * ["candidate"] + ["interference"]
    assert rows[3]["reason"] == "does not drift; no off recording to check it against"


def test_an_unsteady_carrier_is_one_source_of_interference(cadence):
    (row,) = cadence([Tone(1000, 0, wander=4, period=260)], stretches=6)
    assert row["verdict"] == "interference"


def test_bursts_are_one_source_and_claim_no_drift(cadence):
    (row,) = cadence([Tone(5000, 0, 900, first=t, last=t + 0.5) for t in (3, 50, 170)], stretches=2)
    assert (row["drift_measured"], row["drift_hz_per_s"]) == (0, 0)
    assert row["drift_error_hz_per_s"] > 1
    assert (row["verdict"], row["reason"][:25]) == ("interference", "too short to show a drift")


def test_what_the_receiver_made_is_no_source(cadence):
    loud = Tone(4000, 1, 1e6)
    ghosts = [Tone(0, 0, 500), Tone(-4000, -1, 300), Tone(-12000, -3, 2000), Tone(4003, 1, 5)]
    assert offsets(cadence([loud, *ghosts, Tone(-4300, -1, 3), Tone(-20, 0.4, 2)])) == [
        4000,
        -4300,
        -20,
    ]


def test_an_overloaded_receivers_products_are_no_sources(cadence):
    a, b = Tone(1310, 0.73, 1e6), Tone(-2222, -1.91, 3e4)
    orders = [(-3, 0), (2, -1), (-2, -1), (4, 1), (-8, 1), (3, 2)]
    products = [
        Tone(m * a.offset + n * b.offset, m * a.drift + n * b.drift, 900) for m, n in orders
    ]
    assert offsets(cadence([a, b, *products])) == [1310, -2222]


@pytest.mark.parametrize("drift_step", [0, 0.5])
def test_tones_in_even_steps_are_not_taken_for_each_others_products(cadence, drift_step):
    tones = [Tone(2530 + 1000 * i, drift_step * (i + 1), 10 ** (6 - i)) for i in range(7)]
    assert offsets(cadence(tones)) == [tone.offset for tone in tones]


def test_sidebands_belong_to_their_carrier(cadence):
    sidebands = [Tone(1000 + side * 60 * k, 1, 900 / k**2) for k in (1, 2, 3) for side in (-1, 1)]
    assert offsets(cadence([Tone(1000, 1, 1e4), *sidebands, Tone(1500, 1, 5)])) == [1000, 1500]


def test_a_comb_of_unrelated_carriers_is_a_row_each(cadence):
    snrs = [20, 90, 8, 30, 300, 31, 50, 3, 5]
    assert len(cadence([Tone(1050 + 200 * i, 0, snr) for i, snr in enumerate(snrs)])) == len(snrs)


def test_on_and_off_decide(cadence):
    always, once = Tone(1000, 2, 5), Tone(3000, 1, 50)
    both, away, steady = Tone(-9000, 4, 90), Tone(-2000, 1, 20), Tone(9000, 0, 4)
    rows = cadence([always, once, both, steady], [both, away], [always, both, steady], [away])
    assert [(round(row["offset"]), row["verdict"], row["reason"]) for row in rows] == [
        (1000, "candidate", "in both on recordings and absent from both off recordings"),
        (9000, "candidate", f"{rows[0]['reason']}; but does not drift"),
        (3000, "candidate", "in 1 of the 2 on recordings and absent from both off recordings"),
        (-9000, "interference", "also in 1 of the 2 off recordings"),
        (-1700, "interference", "only in both off recordings"),  # at the start of its first
    ]


def test_an_off_recording_counts_below_the_threshold_and_only_where_it_could_see(tmp_path):
    on = [Tone(-9000, 1, 0.9), Tone(9000, 1, 0.95), Tone(1000, 1, 30), Tone(16000, 10, 40)]
    off = write_results(tmp_path / "off", [Tone(-9000, 1, 0.56)], 300, extra=blank(1300, 600))
    rows = survey(tmp_path / "out", "--results", write_results(tmp_path / "on", on), "--off", off)
    assert {round(row["offset"]): row["reason"] for row in rows} == {
        -9000: "also in the off recording",
        9000: "drifts; too faint for the off recordings to rule out",
        1000: "drifts; no off recording covers its track",
        16000: "drifts; no off recording covers its track",
    }


@pytest.mark.parametrize(("allowed", "expected"), [(0.1, 0), (50, 1)])
def test_false_alarms_are_those_of_the_whole_survey(cadence, allowed, expected):
    assert len(cadence([Tone(1000, 1, 0.58)], flags=("--false-alarms", allowed))) == expected


def read_dat(path):
    """turboSETI's own. Its file is run alone: importing the package loads the whole search."""
    package = Path(importlib.util.find_spec("turbo_seti").origin).parent
    return runpy.run_path(package / "find_event/find_event.py")["read_dat"](str(path))


@pytest.mark.filterwarnings("ignore:.*chained_assignment")
def test_turboseti_reads_the_hits_of_each_recording(cadence, tmp_path):
    cadence([Tone(1000, -2, 5), Tone(7000, 0, 9)], [], [Tone(1000, -2, 6)])
    first, off, second = (read_dat(tmp_path / f"found/scan{i}.dat") for i in range(3))
    assert list(first["Freq"]) == pytest.approx([1420.001, 1420.007], abs=1e-8)
    assert list(first["DriftRate"]) == [-2, 0]
    assert list(first["SNR"]) == pytest.approx([5 * STRETCH / 8, 9 * STRETCH / 8], rel=1e-6)
    assert (first["Source"][0], first["RA"][0]) == ("SCAN0", "unknown")
    assert float(first["obs_length"][0]) == pytest.approx(STRETCH, abs=1e-3)
    assert len(off) == 0
    assert list(second["Freq"]) == pytest.approx([(CENTRE + 1000 - 1200) / 1e6], abs=1e-8)
    assert (float(second["MJD"][0]) - float(first["MJD"][0])) * 86400 == pytest.approx(
        600, abs=1e-3
    )


def test_copies_of_a_result_count_once_and_bad_ones_are_named(tmp_path):
    folder = write_results(tmp_path / "on", [Tone(1000, 1)])
    expected = survey(tmp_path / "a", "--results", folder)
    shutil.copy(folder / "0_0.result", folder / "again.result")
    shutil.copy(TEST_WUS / "tiny.result", folder)
    text = (folder / "0_0.result").read_text()
    (folder / "0.result").write_text(text.replace("<duration>", "<duration>-"))
    (folder / "cut.result").write_text(text[:900])
    assert survey(tmp_path / "b", "--results", folder, status=4) == expected
    page = (tmp_path / "b/report.html").read_text()
    for words in ("not searched for tones", "has an impossible", "cut.result"):
        assert words in page


def test_missing_results_earn_a_warning(tmp_path):
    (write_results(tmp_path / "on", []) / "0_1.result").unlink()
    done = run("starsieve-survey", "--results", tmp_path / "on", "-o", tmp_path / "out")
    assert "cover 80.0 %" in done.stderr


def test_a_recordings_name_stays_text(tmp_path):
    folder = write_results(tmp_path / "on", [Tone(1000, 1)], name="=../a:b</script>")
    (row,) = survey(tmp_path / "out", "--results", folder)
    assert row["recording"] == "'=.._a_b__script_"
    assert (tmp_path / "out/=.._a_b__script_.dat").exists()


def test_the_report_judges_tones_as_the_survey_does(tmp_path):
    tones = [Tone(1000, 1, 1e6), Tone(-1000, -1, 100), Tone(2000, 0, 50), Tone(3000, 2, 0.6)]
    folder = write_results(tmp_path / "on", tones, extra=blank(-3000, 200, cause=2))
    rows = rows_of(folder / "0_0.result")
    assert [(row["kind"], row["verdict"], row["reason"][:16]) for row in rows] == [
        ("tone", "candidate", "drifts; no off r"),
        ("tone", "interference", "the mirror image"),
        ("tone", "interference", "does not drift; "),
        ("tone", "near the noise", "drifts, and is c"),
        ("blank", "", "a broadband burs"),
    ]
    assert [float(row["snr"]) for row in rows[:4]] == [tone.snr for tone in tones]
    assert (rows[4]["width_hz"], rows[4]["best"], rows[4]["group"]) == ("200.0", "0", "")
    assert {row["ra_hours"] + row["decl_deg"] for row in rows} == {""}


def test_the_manual_lists_every_column(cadence):
    (row,) = cadence([Tone(1000, 1)])
    manual = (ROOT / "docs/survey.md").read_text()
    assert [name for name in row if f"`{name}`" not in manual] == ["offset"]  # the tests' own
