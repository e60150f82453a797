"""starsieve-validate, as people and scripts run it."""

import gzip
import json
import random
import re
import subprocess

import pytest
from programs import BUILD, MORE_CASES, TEST_WUS, run

STRONG, WEAK, DIFFERENT, UNUSABLE = 0, 1, 2, 4
REFERENCE = TEST_WUS / "five_kinds.result"
TEXT = REFERENCE.read_text()
HEADER = TEXT[: TEXT.index("</workunit_header>")] + "</workunit_header>\n"
END = "<setiathome_version>8.00</setiathome_version>\n</result>\n"
SIGNAL = re.compile(r"<((?:best_)?(?:spike|autocorr|gaussian|pulse|triplet))>.*?</\1>\n", re.S)


def first(kind):
    return next(found[0] for found in SIGNAL.finditer(TEXT) if found[1] == kind)


def changed(signal, field, change):
    return re.sub(
        f"<{field}>(.*?)<", lambda old: f"<{field}>{change(float(old[1]))}<", signal, count=1
    )


def spike_at(hertz):
    return changed(first("spike"), "freq", lambda freq: freq + hertz)


@pytest.fixture
def result(tmp_path):
    """Writes a result of the given signals."""

    def write(*signals, header=HEADER, end=END):
        path = tmp_path / f"résultat {len(list(tmp_path.iterdir()))}"
        path.write_text(header + "".join(signals) + end)
        return path

    return write


def validate(*args, status):
    return run("starsieve-validate", *args, status=status)


def as_json(*args, status):
    return json.loads(validate("--json", *args, status=status).stdout)


def test_every_reference_is_possible_and_agrees_with_itself():
    for path in [*TEST_WUS.glob("*.result"), *MORE_CASES.glob("*/*.result")]:
        lines = validate(path, path, status=STRONG).stdout.splitlines()
        assert lines[0] == "Result      : Strongly similar,  Q= 100.00%"


@pytest.mark.parametrize(
    ("kind", "field", "tolerance"),
    [
        ("spike", "ra", 0.00066),
        ("spike", "decl", 0.01),
        ("spike", "time", 1 / 86400),
        ("spike", "freq", 0.01),
        ("spike", "chirp_rate", 0.01),
        ("pulse", "period", 0.01),
        ("autocorr", "delay", "1%"),
        *(("gaussian", field, "1%") for field in ("peak_power", "mean_power", "sigma", "chisqr")),
        *(("pulse", field, "1%") for field in ("mean_power", "snr", "thresh")),
        *(("triplet", field, "1%") for field in ("mean_power", "period")),
    ],
)
@pytest.mark.parametrize("rules", [[], ["--classic"]])
def test_each_tolerance(result, kind, field, tolerance, rules):
    def off_by(share):
        def change(value):
            return value / (1 - share / 100) if tolerance == "1%" else value + share * tolerance

        return result(changed(first(kind), field, change))

    original = result(first(kind))
    within = as_json(*rules, original, off_by(0.98), status=STRONG)
    assert within["q"] == pytest.approx(2, abs=0.01)
    beyond = as_json(*rules, original, off_by(1.02), status=DIFFERENT)
    assert [failed["field"] for failed in beyond["unmatched"][0]["failed"]] == [field]


def test_kind_and_length_have_to_be_equal(result):
    spike = first("spike")
    for other in (
        spike.replace("spike>", "best_spike>"),
        changed(spike, "fft_len", lambda n: 2 * n),
    ):
        done = validate(result(spike), result(other), status=DIFFERENT)
        assert done.stdout.startswith("Result      : Different.\n")


def test_weakly_similar_takes_half_of_each_rounded_up(result):
    five = result(*map(spike_at, range(5)))
    done = validate(five, result(*map(spike_at, range(3))), status=WEAK)
    assert done.stdout.startswith("Result      : Weakly similar.\n")
    validate(five, result(*map(spike_at, range(2))), status=DIFFERENT)


def test_an_inconclusive_pair_is_explained(result):
    faint = changed(spike_at(5), "peak_power", lambda _: 15.015)
    header = re.sub("<spike_thresh>.*?<", "<spike_thresh>15<", HEADER)
    a = result(spike_at(0), faint, header=header)
    b = result(changed(faint, "freq", lambda freq: freq + 0.5), spike_at(0), header=header)
    text = validate(a, b, status=WEAK).stdout
    assert re.search(
        r"Unmatched +: A #2 spike: .*\n +nearest +: B #1 spike: .*\n"
        r" +failed +: freq .*, 50 times the tolerance\n"
        r" +threshold : peak_power 15.015 is 0.1% above its threshold of 15\n",
        text,
    )
    ours, theirs = as_json(a, b, status=WEAK)["unmatched"]
    assert (ours["result"], ours["signal"]["number"], ours["nearest"]["number"]) == (0, 2, 1)
    assert ours["threshold"]["margin"] == pytest.approx(0.001, rel=1e-3)
    assert theirs["result"] == 1


def test_the_servers_holes_are_closed_unless_classic(result):
    spike, autocorr = first("spike"), first("autocorr")
    staring = (TEST_WUS / "staring.result").read_text()
    blank = re.search("<best_gaussian>.*</best_gaussian>\n", staring, re.S)[0]
    for a, b, status in [
        ([autocorr], [changed(autocorr, "peak_power", lambda power: 2 * power)], DIFFERENT),
        ([autocorr], [changed(autocorr, "peak_power", lambda power: 1000 * power)], UNUSABLE),
        ([spike], [changed(spike, "freq", lambda _: "nan")], UNUSABLE),
        ([], [], DIFFERENT),
        ([blank], [blank], DIFFERENT),
        ([spike], [spike, spike], WEAK),
    ]:
        validate(result(*a), result(*b), status=status)
        assert as_json("--classic", result(*a), result(*b), status=STRONG)["rules"] == "classic"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("peak_power", -3),
        ("mean_power", "inf"),
        ("ra", 25),
        ("decl", -100),
        ("fft_len", 1000),
        ("fft_len", 2**30),
        ("freq", 1e9),
        ("detection_freq", 0),
        ("time", 2450000),
        ("chirp_rate", 1e4),
        ("period", 1e6),
    ],
)
def test_impossible_values_are_refused_even_when_both_agree(result, field, value):
    path = result(changed(first("pulse"), field, lambda _: value))
    message = validate(path, path, status=UNUSABLE).stderr
    assert f"{field} is" in message and str(path) in message


def test_results_of_different_workunits_are_refused(result):
    for field, value in (("name", '&lt;\x1b"'), ("base", 1420010001), ("nsamples", 2**20)):
        header = re.sub(f"<{field}>.*?<", f"<{field}>{value}<", HEADER, count=1)
        pair = result(first("spike")), result(first("spike"), header=header)
        message = as_json(*pair, status=UNUSABLE)["message"]
        assert "different workunits" in message and field in message and "\x1b" not in message
        validate("--classic", *pair, status=STRONG)


def test_changed_settings_are_noted(result):
    header = re.sub("<max_signals>.*?<", "<max_signals>77<", HEADER)
    done = validate(result(first("spike")), result(first("spike"), header=header), status=STRONG)
    assert re.search("Note .* max_signals is .* and 77", done.stdout)


def test_gzip_is_known_by_content_even_in_a_pipe():
    done = subprocess.run(
        [BUILD / "starsieve-validate", REFERENCE, "/dev/stdin"],
        input=gzip.compress(TEXT.encode()),
        capture_output=True,
        check=True,
    )
    assert b"Q= 100.00%" in done.stdout


def test_unusable_input_is_never_a_verdict(result, tmp_path):
    for args, cause in [
        ([REFERENCE, tmp_path / "absent"], "No such file"),
        ([REFERENCE, tmp_path], "Is a directory"),
        ([REFERENCE, TEST_WUS / "tiny.wu"], "this is a workunit"),
        ([REFERENCE, result(first("spike"), end="")], "truncated"),
        ([REFERENCE], "two results"),
        (["--bogus"], "--bogus"),
        (["--quorum", REFERENCE, tmp_path / "absent"], "No such file"),
    ]:
        done = validate(*args, status=UNUSABLE)
        assert cause in done.stderr and not done.stdout


def test_output_that_cannot_be_written_is_an_error():
    with open("/dev/full", "w") as full:
        command = [BUILD / "starsieve-validate", REFERENCE, REFERENCE]
        assert subprocess.run(command, stdout=full, check=False).returncode == 5


def test_quorum(result):
    good = [spike_at(hertz) for hertz in range(4)]
    weak, wrong, garbled = result(*good[:3]), result(spike_at(9)), result("<spike>")
    old = result(*good, end=END.replace("8.00", "7.00"))
    foreign = result(*good, header=HEADER.replace("five_kinds", "other"))
    canonical, second = result(*good), result(*good)

    waiting = as_json("--quorum", weak, wrong, garbled, old, foreign, canonical, status=1)
    assert waiting["canonical"] is None
    assert [member["standing"] for member in waiting["results"]] == [
        *["inconclusive"] * 2,
        *["invalid"] * 2,
        *["inconclusive"] * 2,
    ]

    # The second `weak` makes a strong pair too, but only after the quorum was met.
    arrivals = weak, wrong, garbled, old, foreign, canonical, second, result(*good[:3])
    settled = as_json("--quorum", *arrivals, status=0)
    assert settled["canonical"] == str(canonical)
    standings = [member["standing"] for member in settled["results"]]
    assert standings == ["valid", *["invalid"] * 4, *["valid"] * 3]
    lines = validate("--quorum", *arrivals, status=0).stdout.splitlines()
    assert [line.split()[0] for line in lines] == standings
    assert lines[5].endswith(f"{canonical} (canonical)")


def test_overflows_need_no_version_to_form_a_quorum():
    overflow = TEST_WUS / "overflow.result"
    validate("--quorum", overflow, overflow, status=0)


@pytest.mark.full
def test_a_million_signals_at_one_frequency(tmp_path):
    """Each has thousands of matches, and the second result is shuffled and shifted."""
    template = re.sub("<(chirp_rate|peak_power)>.*?<", r"<\1>{\1}<", first("spike"))
    generator = random.Random(1)
    values = [(generator.uniform(0, 0.2), generator.uniform(20, 24)) for _ in range(10**6)]
    for name, shift in (("a", 0), ("b", -0.004)):
        generator.shuffle(values)
        with gzip.open(tmp_path / name, "wt", compresslevel=1) as file:
            file.write(HEADER)
            file.writelines(template.format(chirp_rate=r + shift, peak_power=p) for r, p in values)
            file.write(END)
    assert as_json(tmp_path / "a", tmp_path / "b", status=STRONG)["q"] > 50
