"""The workunits of testWUs/tones/ give their committed bytes everywhere, and what was planted."""

import hashlib
import re
import shutil
from pathlib import Path

import pytest
from programs import TEST_WUS, run
from worker_runs import emulating, needs_emulator, reference, stats

TONES = TEST_WUS / "tones"
QUICK = TONES / "tones_quick.wu"
# Hz from `base` at the start, Hz/s and snr, strongest first, as in testWUs/README.md.
PLANTED = {
    "tones_quick": [(-400, 1.5, 1000), (450, 0, 100), (300, -0.4, 20), (100, -3.2, 1.2)],
    "tones_deep": [(90, -0.2, 4), (-120, 0.11, 0.6)],
    "tones_two_polarisations": [(200, 0, 6), (-100, 2.5, 2.5)],
}
each_case = pytest.mark.parametrize("name", PLANTED)


def has_committed_hash(name, result):
    digest = hashlib.sha256(result.encode()).hexdigest()
    return f"{digest}  results/{name}.result" in (TONES / "SHA256SUMS").read_text()


def elements(result, kind):
    return [
        {tag: float(text) for tag, text in re.findall(r"<(\w+)>(.*)</\1>", body)}
        for body in re.findall(f"<{kind}>(.*?)</{kind}>", result, re.DOTALL)
    ]


@each_case
@pytest.mark.parametrize(("backend", "threads"), [("cpu", 1), ("cpu", 3), ("exact", 2)])
def test_the_cpu_gives_the_committed_bytes(name, backend, threads):
    options = ("--backend", backend, "--threads", threads)
    done = run("starsieve", TONES / f"{name}.wu", "-o", "-", *options)
    assert has_committed_hash(name, done.stdout)


@needs_emulator
@each_case
def test_the_emulated_card_gives_the_committed_bytes(name):
    options = ("--backend", "cuda", "--stats")
    done = run("starsieve-emulated", TONES / f"{name}.wu", "-o", "-", *options, env=emulating())
    assert has_committed_hash(name, done.stdout)
    counts = stats(done.stderr)
    assert counts["backends"].startswith("cuda (") and counts["fallbacks"] == "0"
    assert int(counts["probes"]) > 0


@each_case
def test_each_planted_tone_is_one_row_within_its_errors(name):
    result = reference(TONES / f"{name}.wu")
    base = float(re.search("<base>(.*)</base>", result)[1])
    for tone, (freq, drift, snr) in zip(elements(result, "tone"), PLANTED[name], strict=True):
        middle = tone["start"] + tone["duration"] / 2
        assert abs(tone["detection_freq"] - base - freq - drift * middle) < 3 * tone["freq_error"]
        assert abs(tone["chirp_rate"] - drift) < 3 * tone["drift_error"]
        assert abs(tone["snr"] - snr) < 3 * tone["snr_error"]


def test_a_burst_is_reported_as_not_searched():
    bursts = [blank for blank in elements(reference(QUICK), "blank") if blank["cause"] == 2]
    assert any(b["start"] < 80.25 < b["start"] + b["duration"] and b["width"] > 600 for b in bursts)


def test_the_five_finders_find_the_same_with_or_without_it():
    workunit = TONES / "tones_two_polarisations.wu"
    spikes = elements(reference(workunit), "spike")
    assert spikes and spikes == elements(reference(workunit, "--set", "tone_fft_len=0"), "spike")


def test_a_stored_checkpoint_from_among_the_rates_resumes(tmp_path):
    shutil.copy(Path(__file__).parent / "data/tones_deep-version-2.checkpoint", tmp_path / "state")
    files = ("-o", tmp_path / "result", "--checkpoint", tmp_path / "state")
    done = run("starsieve", TONES / "tones_deep.wu", *files, "--backend", "cpu")
    assert 0 < float(re.search(r"Restarted at ([\d.]+)", done.stderr)[1]) < 100
    assert has_committed_hash("tones_deep", (tmp_path / "result").read_text())


@pytest.mark.parametrize(
    ("forge", "status"),
    [
        (lambda result: result, 0),
        (lambda result: re.sub("<tone>.*?</tone>\n", "", result, count=1, flags=re.DOTALL), 1),
        (lambda result: re.sub("<blank>.*?</blank>\n", "", result, count=1, flags=re.DOTALL), 1),
        (lambda result: result.replace("<snr>", "<snr>1", 1), 1),
        (lambda result: result.replace("<snr>", "<snr>-", 1), 4),
    ],
)
def test_the_validator_compares_tones_and_blanks(tmp_path, forge, status):
    (tmp_path / "honest").write_text(reference(QUICK))
    (tmp_path / "other").write_text(forge(reference(QUICK)))
    run("starsieve-validate", tmp_path / "honest", tmp_path / "other", status=status)
