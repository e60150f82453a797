"""starsieve-report's CSV and JSON, and what it does with bad input."""

import gzip
import json
import re
import shutil

import pandas as pd
import pytest
from astropy.table import Table
from astropy.time import Time
from programs import MORE_CASES, ROOT, TEST_WUS, run
from report_inputs import rows_of, signal, write_result

FIVE_KINDS = TEST_WUS / "five_kinds.result"
REPORTED = re.compile(r"<(spike|autocorr|gaussian|pulse|triplet)>(.*?)</\1>", re.S)
COLUMNS = {
    "time": "time_jd",
    "freq": "freq_hz",
    "detection_freq": "detection_freq_hz",
    "chirp_rate": "chirp_rate_hz_per_s",
    "ra": "ra_hours",
    "decl": "decl_deg",
    "delay": "delay_s",
    "period": "period_s",
} | {
    name: name
    for name in "peak_power mean_power fft_len snr thresh len_prof sigma chisqr null_chisqr".split()
}
LOADERS = {
    "pandas csv": pd.read_csv,
    "pandas json": pd.read_json,
    "astropy csv": Table.read,
    "astropy json": lambda path: Table.read(path, format="pandas.json"),
}


def load(loader, folder, *results):
    path = folder / f"signals.{loader.split()[1]}"
    run("starsieve-report", *results, "-o", path)
    return LOADERS[loader](path)


@pytest.mark.parametrize("loader", LOADERS)
def test_every_field_of_every_signal_loads(loader, tmp_path):
    table = load(loader, tmp_path, FIVE_KINDS)
    signals = REPORTED.findall(FIVE_KINDS.read_text())
    assert list(table["kind"]) == [kind for kind, _ in signals]
    assert set(table["workunit"]) == {"five_kinds"}
    for row, (_, text) in enumerate(signals):
        for field, value in re.findall(r"<(\w+)>([^<]*)<", text):
            if field in COLUMNS:
                assert table[COLUMNS[field]][row] == pytest.approx(float(value), rel=1e-14)
        if pot := re.search("<pot[^>]*>([^<]*)", text):
            assert table["pot"][row].split() == re.findall(r"\d+", pot[1])
    utc = Time(list(table["time_utc"]))
    assert max(abs(utc.jd - list(table["time_jd"]))) * 86400 < 1e-3


@pytest.mark.parametrize("loader", LOADERS)
def test_awkward_names_and_empty_results_load(loader, tmp_path):
    name = 'Pléiades, "b" \\ <c> & #d'
    odd = write_result(tmp_path / "é 1.result", [signal(100, 7)] * 2, name)
    empty = write_result(tmp_path / "empty.result", [])
    table = load(loader, tmp_path, odd, empty)
    assert list(table["workunit"]) == [name] * 2
    assert list(table["file"]) == [str(odd)] * 2
    assert len(load(loader, tmp_path, empty)) == 0


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(1)"])
def test_a_name_is_no_formula(name, tmp_path):
    result = write_result(tmp_path / f"a;{name}.result", [signal(100, 7)], name)
    (row,) = rows_of(result)
    assert row["workunit"] == "'" + name
    assert row["file"].endswith(f"a;'{name}.result")
    done = run("starsieve-report", result, "-o", "-", "--format", "json")
    assert json.loads(done.stdout)[0]["workunit"] == name


def test_best_signals_come_on_request():
    plain, full = rows_of(FIVE_KINDS), rows_of(FIVE_KINDS, "--best")
    assert full[: len(plain)] == plain
    assert [(row["kind"], row["best"], row["group"]) for row in full[len(plain) :]] == [
        (kind, "1", "") for kind in ("spike", "autocorr", "gaussian", "pulse", "triplet")
    ]


def test_the_manual_lists_every_column():
    manual = (ROOT / "docs/report.md").read_text()
    assert [name for name in rows_of(FIVE_KINDS)[0] if f"`{name}`" not in manual] == []


def test_bad_results_are_named_and_left_out_whole(tmp_path):
    text = FIVE_KINDS.read_bytes()
    (tmp_path / "good.result.gz").write_bytes(gzip.compress(text))
    (tmp_path / "cut.result").write_bytes(text[: len(text) // 2])
    (tmp_path / "empty.result").touch()
    shutil.copy(TEST_WUS / "tiny.wu", tmp_path / "workunit.result")
    write_result(tmp_path / "absurd.result", [signal(0, 7), signal(0, 7, length=0)])
    out = tmp_path / "out.csv"
    done = run("starsieve-report", tmp_path, tmp_path / "absent.result", "-o", out, status=1)
    for name in ("cut", "empty", "workunit", "absurd", "absent"):
        assert f"{name}.result: " in done.stderr
    assert "fft_len" in done.stderr
    assert "left out 5 of 6 results" in done.stderr
    assert len(pd.read_csv(out)) == len(REPORTED.findall(text.decode()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.result", "-o", "old.csv"], "no usable result"),
        (["a.result", "-o", "old.csv", "-o", "a.txt"], "give --format"),
        (["a.result", "-o", "old.csv", "-o", "absent/a.csv"], "absent/a.csv"),
        (["a.result", "-o", "a.result", "--format", "csv"], "also an input"),
        (["a.result", "-o", "/dev/full", "--format", "csv"], "No space left"),
        (["a.result", "-o", "old.csv", "--workunit", "."], "holds no workunit"),
        (["a.result"], "--output"),
    ],
)
def test_a_failure_changes_no_file(arguments, message, tmp_path):
    files = {"a.result": FIVE_KINDS.read_text(), "old.csv": "old"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert message in run("starsieve-report", *arguments, status=2, cwd=tmp_path).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_all_of_seti_at_homes_results_are_read():
    results = sorted([*TEST_WUS.glob("*.result"), *MORE_CASES.glob("*/*.result")])
    expected = sum(len(REPORTED.findall(path.read_text("latin-1"))) for path in results)
    assert len(rows_of(*results)) == expected


def test_help_and_man_page_name_the_same_options():
    help_text = run("starsieve-report", "--help").stdout
    man_page = (ROOT / "man/starsieve-report.1").read_text().replace("\\-", "-")
    option = re.compile(r"--[a-z-]+")
    assert set(option.findall(help_text)) == set(option.findall(man_page))
    assert "Examples:" in help_text
