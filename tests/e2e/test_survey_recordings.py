"""starsieve-survey from recordings to rows, on seeded noise and tones."""

import re
import signal
import subprocess
import time

import numpy as np
import pytest
from programs import BUILD, ROOT, run
from survey_inputs import Tone, samples_of, sources_in, survey, write_recording, write_samples

SURE = ("--false-alarms", 1e-3)  # so that every row is a tone that was put in
SLOW = ("--max-drift", 2, *SURE)  # which keeps a search short
RAW = ("--format", "cf32", "--rate", 4000, "--freq", "1420M", "--time", "2026-03-01T21:30:00Z")


def assert_measured(row, tone):
    assert abs(row["offset"] - tone.offset) < 4 * row["freq_error_hz"]
    assert abs(row["drift_hz_per_s"] - tone.drift) < 4 * row["drift_error_hz_per_s"]
    assert abs(row["snr"] - tone.snr) < 4 * row["snr_error"]


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("snr", [4, 100, 1e4, 1e6])
def test_a_tone_of_any_strength_is_one_row(tmp_path, snr):
    tone = Tone(700.3, -1.37, snr)
    (row,) = survey(tmp_path / "found", write_recording(tmp_path / "sky", [tone]), *SLOW)
    assert (row["verdict"], row["time_utc"]) == ("candidate", "2026-03-01T21:30:00.000Z")
    assert_measured(row, tone)


def test_a_pipe_gives_what_the_file_does(tmp_path):
    meta = write_recording(tmp_path / "sky", [Tone(700, 1, 20), Tone(-900, 0, 50)])
    expected = survey(tmp_path / "a", meta, *SLOW)
    assert len(expected) == 2

    def piped(path):
        with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
            return survey(tmp_path / "b", "-", *RAW, "--name", "sky", *SLOW, stdin=cat.stdout)

    assert piped(tmp_path / "sky.sigmf-data") == expected
    first = files_of(tmp_path / "b")
    assert len(re.findall(rb'"[A-Za-z0-9+/=]{300,}"', first["report.html"])) == 4  # waterfalls
    assert piped(tmp_path / "sky.sigmf-data") == expected
    assert files_of(tmp_path / "b") == first
    write_recording(tmp_path / "other", [], seed=2)
    assert piped(tmp_path / "other.sigmf-data") == []


def test_results_computed_elsewhere_give_the_same_sources(tmp_path):
    meta = write_recording(tmp_path / "sky", [Tone(3700, 1, 20), Tone(-900, 0, 50)], rate=16000)
    run("starsieve-wu", "split", meta, "-o", tmp_path / "wu", "--depth", "quick", *SLOW)
    run(
        "starsieve",
        *(tmp_path / "wu").glob("*.wu"),
        "-o",
        f"{tmp_path}/results/",
        "--backend",
        "cpu",
    )
    rows = survey(tmp_path / "a", "--results", tmp_path / "results", "-w", tmp_path / "wu")
    direct = survey(tmp_path / "b", meta, *SLOW)
    assert len(rows) == 2
    for row, expected in zip(rows, direct, strict=True):
        assert row == pytest.approx(expected, abs=1e-3)
    run("starsieve-report", tmp_path / "results", "-w", tmp_path / "wu", "-o", tmp_path / "r.html")
    for page in ("a/report.html", "r.html"):
        assert len(re.findall(r'"[A-Za-z0-9+/=]{300,}"', (tmp_path / page).read_text())) >= 4


def test_interference_is_known_though_the_off_recording_is_less_sensitive(tmp_path):
    tones = [Tone(-1500 + 400 * i, 0.3 * i - 1, 2.6) for i in range(7)]
    fainter = [Tone(tone.offset, tone.drift, 1.5) for tone in tones]
    on = write_recording(tmp_path / "on", [*tones, Tone(1500, 1, 3)])
    off = write_recording(tmp_path / "off", fainter, start=40, seed=2)
    rows = survey(tmp_path / "found", on, "--off", off, *SLOW)
    assert [round(row["offset"]) for row in rows if row["verdict"] == "candidate"] == [1500]
    assert len(rows) >= 6


def test_a_loud_tone_that_crosses_a_faint_ones_track_does_not_pass_for_it(tmp_path):
    faint = [Tone(-1400 + 500 * i, 0.2, 3) for i in range(6)]
    crossers = [Tone(tone.at(53) + 1.8 * 53, -1.8, 1e3) for tone in faint]
    on = write_recording(tmp_path / "on", faint)
    off = write_recording(tmp_path / "off", crossers, start=40, seed=2)
    rows = survey(tmp_path / "found", on, "--off", off, *SLOW)
    assert [row["verdict"] for row in rows] == 6 * ["candidate"] + 6 * ["interference"]


@pytest.mark.parametrize(
    "kill", [signal.SIGKILL, pytest.param(signal.SIGINT, marks=pytest.mark.full)]
)
def test_it_goes_on_after_a_kill_to_the_same_bytes(tmp_path, kill):
    tones = [Tone(-11000, 1, 20), Tone(500, -1, 30), Tone(13000, 0, 40)]
    meta = write_recording(tmp_path / "sky", tones, rate=32000, seconds=14)
    flags = [meta, "--max-drift", "5", *map(str, SURE)]
    assert len(survey(tmp_path / "whole", *flags, "--threads", 3)) == 3

    cut = tmp_path / "cut"
    flags += ["--threads", "1", "--backend", "exact", "--checkpoint-seconds", "0", "-o", cut]
    with subprocess.Popen([BUILD / "starsieve-survey", *flags]) as first:
        while first.poll() is None and not list(cut.glob(".progress/[0-9a-f]*")):
            time.sleep(0.002)
        first.send_signal(kill)
    assert first.returncode in (-kill, 128 + kill)
    assert "going on after" in run("starsieve-survey", *flags).stderr
    assert files_of(cut) == files_of(tmp_path / "whole")


def test_only_new_or_changed_recordings_are_searched(tmp_path):
    on = write_recording(tmp_path / "on", [Tone(700, 1, 20)])
    off = write_recording(tmp_path / "off", [Tone(700, 1, 20)], start=50, seed=2)
    found = tmp_path / "found"
    assert survey(found, on, tmp_path / "on.sigmf-data", *SLOW)[0]["on_recordings"] == 1
    done = run("starsieve-survey", on, "--off", off, *SLOW, "-o", found)
    assert "on: searched already" in done.stderr and "off: searched" not in done.stderr
    assert sources_in(found)[0]["reason"] == "also in the off recording"
    write_recording(tmp_path / "on", [Tone(-300, 1, 20)])
    assert round(survey(found, on, *SLOW)[0]["offset"]) == -300
    for path in (found / ".progress").iterdir():
        path.write_bytes(path.read_bytes()[:-40] + bytes(40))
    assert round(survey(found, on, *SLOW)[0]["offset"]) == -300


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("sky.sigmf-meta missing.wav -o out", 4, "missing.wav"),
        ("sky.sigmf-meta --off sky.sigmf-data -o out", 2, "both on and off"),
        ("- --off - -o out", 2, "only once"),
        ("sky.sigmf-meta -o sky.sigmf-data", 5, "cannot write to sky.sigmf-data"),
        ("sky.sigmf-meta -o out --depth deeper", 2, "--depth"),
        ("sky.sigmf-meta -o out --false-alarms 0", 2, "--false-alarms"),
        ("sky.sigmf-meta -o out --backend gpu", 2, "--backend"),
        ("--results . -o out --max-drift 3", 2, "leave out --max-drift 3"),
        ("--results . -o out", 4, "holds no *.result"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, arguments, status, words):
    write_recording(tmp_path / "sky", [], seconds=2)
    done = run("starsieve-survey", *arguments.split(), status=status, cwd=tmp_path)
    assert words in done.stderr
    assert not list(tmp_path.glob("out/*"))


def test_a_receivers_spike_slopes_and_image_are_no_sources(tmp_path):
    rate, tone = 24000, Tone(4100, 1.1, 1e5)
    samples = samples_of([tone], rate, 20)
    edge = np.abs(np.fft.fftfreq(len(samples)))
    samples = np.fft.ifft(np.fft.fft(samples) / np.sqrt(1 + (edge / 0.4) ** 40))
    samples = samples + 0.02 * samples.conj() + 0.5
    (row,) = survey(tmp_path / "found", write_samples(tmp_path / "sky", samples, rate), *SLOW)
    assert row["offset"] == pytest.approx(tone.offset, abs=0.1)


def test_a_short_burst_claims_no_drift(tmp_path):
    bursts = [Tone(900, 0, 3000, first=t, last=t + 0.2) for t in (4, 11, 19)]
    (row,) = survey(tmp_path / "found", write_recording(tmp_path / "sky", bursts))
    assert (row["verdict"], row["drift_measured"], row["drift_hz_per_s"]) == ("interference", 0, 0)
    assert row["offset"] == pytest.approx(900, abs=5)


@pytest.mark.full
def test_the_benchmark_sees_the_scratch_file():
    done = run(ROOT / "scripts/bench-survey", "--cases", "noise", "--programs", BUILD)
    name, *_, scratch, sources = done.stdout.splitlines()[-1].split()
    assert name == "noise" and int(scratch) > 0 and int(sources) <= 1
