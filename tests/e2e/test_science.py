"""Results agree with SETI@home's, and are the judge's bytes however they are computed."""

import hashlib
import math
import re
from typing import NamedTuple

import pytest
from programs import MORE_CASES, SMALL_CASES, TEST_WUS, run
from wu_files import Workunit

LARGE_CASES = sorted(TEST_WUS.glob("large_*.wu"))
SIGNAL = re.compile(r"<((?:best_)?(?:spike|autocorr|gaussian|pulse|triplet))>(.*?)</\1>", re.DOTALL)
# The expected results were computed in single precision. These allow for that and little more.
ABSOLUTE = dict(time=3e-7, ra=2e-5, decl=2e-4, freq=2e-3, detection_freq=2e-3, chirp_rate=1e-6)
ABSOLUTE |= dict(fft_len=0, len_prof=0)
RELATIVE = 1e-3  # for every other field: a tenth of what the validator allows


class Signal(NamedTuple):
    kind: str
    fields: dict
    pot: list


def signals_in(result):
    signals = []
    for kind, text in SIGNAL.findall(result.partition("</workunit_header>")[2]):
        fields = {name: float(value) for name, value in re.findall(r"<(\w+)>([^<]+)</\1>", text)}
        pot = "".join(re.findall(r"<pot [^>]*>([^<]*)", text))
        signals.append(Signal(kind, fields, [int(level) for level in re.findall(r"\d+", pot)]))
    return signals


def differences(expected, found):
    """The names of the parts in which two signals differ."""
    names = [] if expected.kind == found.kind else ["kind"]
    for name, value in expected.fields.items():
        other = found.fields.get(name, math.inf)
        limits = (0, ABSOLUTE[name]) if name in ABSOLUTE else (RELATIVE, 0)
        if not math.isclose(value, other, rel_tol=limits[0], abs_tol=limits[1]):
            names.append(name)
    if found.pot != pytest.approx(expected.pot, abs=1):
        names.append("pot")
    return names


def expected_signals(workunit):
    return signals_in(workunit.with_suffix(".result").read_text(encoding="latin-1"))


def assert_agrees(workunit, result):
    expected, found = expected_signals(workunit), signals_in(result)
    for number, (want, got) in enumerate(zip(expected, found, strict=False)):
        assert not differences(want, got), f"signal {number}: expected {want}, found {got}"
    assert len(found) == len(expected) > 0


def assert_sound(workunit, result):
    """Every number is finite, and every signal lies inside the recording."""
    header = Workunit(workunit)
    start, days = header.number("time_recorded_jd"), header.size / header.rate / 86400
    assert result.endswith("</result>\n")
    for signal in signals_in(result):
        fields = signal.fields
        if signal.kind.startswith("best_") and not any(fields.values()):
            continue  # how a result says that there is no best
        assert all(map(math.isfinite, fields.values())), signal
        assert fields["peak_power"] > 0 and fields["mean_power"] > 0, signal
        assert start <= fields["time"] <= start + days, signal
        assert abs(fields["detection_freq"] - header.base) <= header.rate, signal
        assert fields["fft_len"] <= header.size, signal


def search(workunit, *flags, backend="cpu", threads=1):
    flags = ("--backend", backend, "--threads", threads, "--quiet", *flags)
    return run("starsieve", workunit, "-o", "-", *flags).stdout


def digest(result):
    return hashlib.sha256(result.encode()).hexdigest()


def assert_cpu_gives_the_judges_bytes(workunit, *flags):
    exact = search(workunit, *flags, backend="exact", threads=2)
    targets = run("starsieve", "--list-simd").stdout.split()
    assert targets
    ways = [(targets[0], 2), (targets[0], 5)] + [(target, 1) for target in targets]
    for target, threads in ways:
        result = search(workunit, *flags, "--simd", target, threads=threads)
        assert digest(result) == digest(exact), f"{target} at {threads} threads"
    return exact


def further(pattern, *marks):
    """Cases that a clone does not have. Where there are none, the test shows as skipped."""
    absent = pytest.mark.skip(reason="set STARSIEVE_CASES to a folder of further cases")
    return [
        pytest.param(path, marks=marks, id=f"{path.parent.name}/{path.stem}")
        for path in sorted(MORE_CASES.glob(pattern))
    ] or [pytest.param(None, marks=[absent, *marks], id=pattern)]


def own(workunits, *marks):
    return [pytest.param(path, marks=marks, id=path.stem) for path in workunits]


def test_the_comparison_notices_a_change_in_any_part():
    signal = next(s for s in expected_signals(TEST_WUS / "tiny.wu") if s.kind == "gaussian")
    assert not differences(signal, signal)
    assert differences(signal, signal._replace(kind="best_gaussian")) == ["kind"]
    for pot in (signal.pot[1:], [signal.pot[0] + 2, *signal.pot[1:]]):
        assert differences(signal, signal._replace(pot=pot)) == ["pot"]
    for name, value in signal.fields.items():
        for wrong in (value + (2 * ABSOLUTE.get(name, RELATIVE * value) or 1), math.nan):
            changed = signal._replace(fields=signal.fields | {name: wrong})
            assert differences(signal, changed) == [name]


@pytest.mark.parametrize("workunit", own(SMALL_CASES + LARGE_CASES))
def test_own_cases_agree_and_keep_their_bytes(workunit):
    result = search(workunit)
    assert_agrees(workunit, result)
    line = f"{digest(result)}  results/{workunit.stem}.result"
    assert line in (TEST_WUS / "SHA256SUMS").read_text().splitlines()


@pytest.mark.parametrize(
    "workunit",
    further("quick/*.wu")
    + further("short/*.wu", pytest.mark.full)
    + further("full/*.wu", pytest.mark.full),
)
def test_recordings_agree(workunit):
    assert_agrees(workunit, search(workunit, threads=2))


@pytest.mark.parametrize(
    "workunit",
    own(SMALL_CASES) + own(LARGE_CASES, pytest.mark.full) + further("quick/*.wu", pytest.mark.full),
)
def test_every_thread_count_and_simd_target_gives_the_judges_bytes(workunit):
    assert_cpu_gives_the_judges_bytes(workunit)


@pytest.mark.parametrize("workunit", further("other/fast_odd_length.wu"))
def test_a_length_that_is_no_power_of_two(workunit):
    result = assert_cpu_gives_the_judges_bytes(workunit)
    assert signals_in(result)
    assert_sound(workunit, result)


@pytest.mark.parametrize(("name", "byte"), [("slew_16bit", 0x80), ("tracking_8bit", 0xFF)])
def test_constant_samples(tmp_path, name, byte):
    original = (TEST_WUS / f"{name}.wu").read_bytes()
    tag = re.search(rb'<data length=(\d+) encoding="binary">', original)
    start, size = tag.end(), int(tag[1])
    workunit = tmp_path / "constant.wu"
    workunit.write_bytes(original[:start] + bytes([byte]) * size + original[start + size :])
    assert_sound(workunit, assert_cpu_gives_the_judges_bytes(workunit))


@pytest.mark.parametrize("workunit", further("other/fast_interference.wu", pytest.mark.full))
def test_a_flood_of_interference_is_reported_to_the_limit(workunit):
    result = search(workunit, "--set", "max_signals=100000", threads=2)
    kinds = [match[1] for match in SIGNAL.finditer(result)]
    assert len(kinds) == 100000
    assert not any(kind.startswith("best_") for kind in kinds)
    assert_sound(workunit, result)
