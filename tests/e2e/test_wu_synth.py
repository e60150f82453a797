"""starsieve-wu synth, info and simulate."""

import re

import numpy as np
import pytest
import sigmf
from programs import TEST_WUS, run
from wu_files import search

SMALL = ["--samples", 65536, "--set", "chirp_limit=0"]
# Flattening with means of 8192 bins moves a power by about 1.1 %.
SMALL += ["--set", "bsmooth_chunk_size=16384", "--set", "bsmooth_boxcar_length=8192"]


def synth(path, *flags, **options):
    return run("starsieve-wu", "synth", "-o", path, *flags, **options)


def placed_signals(listing):
    return [
        {"kind": line.partition(",")[0]}
        | {k: float(v) for k, v in re.findall(r"(\w+)=([^,]+)", line)}
        for line in listing.splitlines()
    ]


def powers_of(placed, found):
    return [
        signal["peak_power"] / (signal["mean_power"] if signal["kind"] == "gaussian" else 1)
        for signal in found
        if (signal["kind"], signal["fft_len"]) == (placed["kind"], placed["fft_len"])
        and abs(signal["freq"] - placed.get("freq", signal["freq"])) < 0.01
        and abs(signal["chirp_rate"] - placed["drift"]) < 1e-9
    ]


def test_a_seed_fixes_the_bytes(tmp_path):
    for name, seed in [("a", 5), ("b", 5), ("c", 6)]:
        synth(tmp_path / name, *SMALL, "--seed", seed, "--name", "same")
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


KINDS = ["spike", "autocorr", "gaussian", "pulse", "triplet"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_found_at_the_power_printed(tmp_path, kind):
    (placed,) = placed_signals(synth(tmp_path / "a.wu", *SMALL, "--signal", kind).stdout)
    powers = powers_of(placed, search(tmp_path / "a.wu", "max_signals=999"))
    assert pytest.approx(placed["power"], rel=0.044) in powers


def test_the_five_kinds_do_not_hide_each_other(tmp_path):
    listing = synth(tmp_path / "a.wu", *SMALL, *(f"--signal={kind}" for kind in KINDS)).stdout
    found = search(tmp_path / "a.wu", "max_signals=999")
    assert [
        placed["kind"] for placed in placed_signals(listing) if powers_of(placed, found)
    ] == KINDS


def test_a_weak_signal_survives_injection_into_two_bit_samples(tmp_path):
    original = tmp_path / "original.wu"
    synth(original, *SMALL, "--bits", 2)
    assert search(original) == []
    done = synth(tmp_path / "a.wu", "--into", original, "--signal", "spike,power=30,offset=-100.15")
    (placed,) = placed_signals(done.stdout)
    found = max(search(tmp_path / "a.wu"), key=lambda signal: signal["peak_power"])
    assert found["peak_power"] == pytest.approx(30, rel=0.044)
    assert found["freq"] == pytest.approx(placed["freq"], abs=0.04)
    assert "synthetic.1.injected" in run("starsieve-wu", "info", tmp_path / "a.wu").stdout


@pytest.mark.parametrize(
    "flags, status, message",
    [
        (["--signal", "comet"], 1, "spike, autocorr"),
        (["--signal", "spike,period=2"], 1, "period"),
        (["--signal", "spike,power=nan"], 1, "power"),
        (["--signal", "spike,offset=5k"], 1, "offset"),
        (["--signal", "gaussian", "--motion", "tracking"], 1, "gaussians"),
        (["--set", "colour=3"], 2, "colour"),
        (["--bits", 3], 2, "--bits"),
    ],
)
def test_a_refusal_names_the_cause_and_spares_the_output(tmp_path, flags, status, message):
    (tmp_path / "a.wu").write_text("precious")
    assert message in synth(tmp_path / "a.wu", *SMALL, *flags, status=status).stderr
    assert (tmp_path / "a.wu").read_text() == "precious"


def test_info_describes_each_workunit_and_goes_on_past_a_bad_one(tmp_path):
    staring = TEST_WUS / "staring.wu"
    done = run("starsieve-wu", "info", tmp_path / "absent.wu", staring, status=1)
    assert "absent.wu" in done.stderr
    facts = dict(line.split(maxsplit=1) for line in done.stdout.splitlines())
    assert facts["Telescope"] == "synthetic"
    assert facts["Time"].startswith("2023-02-28T18:00:00.000Z")
    assert facts["Pointing"].startswith("RA 12.3000 h, Dec +1.500")
    assert facts["Band"].startswith("1420.039695 to 1420.040305 MHz")
    assert facts["gaussian"] == "not sought"
    assert facts["autocorr"].endswith("FFT length 8192")


def test_the_sigmf_package_reads_a_simulated_tone_where_it_was_put(tmp_path):
    tone = "freq=1419.995M,snr=1000"
    run("starsieve-wu", "simulate", "--seconds", 1, "--tone", tone, "-o", tmp_path / "sky")
    recording = sigmf.sigmffile.fromfile(str(tmp_path / "sky.sigmf-meta"))
    recording.validate()
    power = np.abs(np.fft.fft(recording.read_samples())) ** 2
    assert power.argmax() == 48_000 - 5000
    assert power.max() / np.delete(power, power.argmax()).mean() == pytest.approx(1000, rel=0.2)


@pytest.mark.parametrize("command", ["info", "synth", "split", "simulate"])
def test_help_has_examples_and_the_man_page_has_every_flag(command):
    text = run("starsieve-wu", command, "--help").stdout
    assert f"  starsieve-wu {command} " in text
    page = (TEST_WUS.parent / "man/starsieve-wu.1").read_text().replace("\\-", "-")
    assert {f for f in re.findall(r"--[a-z-]+", text) if f not in page} <= {"--help", "--output"}
