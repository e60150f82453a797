"""The survey's page, in headless Chromium."""

import base64

import numpy as np
import pytest
from browser import CHROMIUM, Browser
from programs import run
from survey_inputs import CENTRE, Tone, blank, survey, write_recording, write_results

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium = Browser(tmp_path_factory.mktemp("profile"))
    yield chromium
    chromium.close()


@pytest.fixture
def show(browser, tmp_path):
    """Surveys and opens the page. It must raise no error, and ask for nothing but itself."""
    path = tmp_path / "found/report.html"

    def make_and_open(*arguments):
        survey(path.parent, *arguments)
        browser.open(path)

    yield make_and_open
    assert browser.errors == []
    assert browser.requests == [path.as_uri()]


def test_a_hundred_sources_can_be_ranked_filtered_and_chosen(browser, show, tmp_path):
    tones = [Tone(170 * i + 40, i % 7 - 3, 2 + i) for i in range(100)]
    on = write_results(tmp_path / "on", [*tones, Tone(0)], extra=blank(-900, 350))
    off = write_results(tmp_path / "off", tones[:30], 120)
    title = "<img src=x> & </script>"
    show("--results", on, "--off", off, "--title", title)
    assert browser.texts("h1") == [title]
    assert browser.texts(".tile p")[:2] == ["70", "30"]
    assert browser.texts(".tile p")[3] in ("99 %", "98.9 %")
    tabs = ["Sources (100)", "Recordings (2)", "Not searched (1)", "Set aside (1)"]
    assert browser.texts("#tabs button") == tabs
    assert browser.texts("#detail h2") == ["1420.016870 MHz"]
    assert browser.texts("#detail figcaption span") == ["found at snr 101", "absent"]
    assert browser.texts("#detail dd")[-1] == "unknown"

    browser.click("#hide-interference")
    assert browser.texts("#table-pager")[0].startswith("1–15 of 70")
    browser.type("#search", "1420.00514")
    browser.click("#table tbody tr")
    assert browser.texts("#detail h2") == ["1420.005140 MHz"]


def test_with_no_source_it_says_what_would_have_been_found(browser, show, tmp_path):
    show("--results", write_results(tmp_path / "quiet", []))
    heading, band, depth = browser.texts("#nothing > *")
    assert heading == "No source was found"
    assert "1419.9825 to 1420.0175 MHz" in band and "±20 Hz/s" in band
    assert "snr 0.6" in depth or "snr 0.7" in depth
    assert browser.texts("#table td")[:2] == ["quiet", "on"]


def test_waterfalls_show_the_track_on_and_not_off(browser, show, tmp_path):
    tone = Tone(700, -1.5, 300)
    on = write_recording(tmp_path / "on", [tone])
    off = write_recording(tmp_path / "off", [], start=60, seed=2)
    show(on, "--off", off, "--max-drift", 2)
    assert len(browser.texts("#detail .waterfall")) == 2
    there, away = browser.run(
        "page.chosen.sightings.map(s => ({...s.recorded, start: s.scan.start, up: s.upright}))"
    )

    def levels(picture):
        return np.frombuffer(base64.b64decode(picture["levels"]), "u1").reshape(picture["rows"], -1)

    rows, columns = levels(there).shape
    times = (np.arange(rows) + 0.5) / rows * (there["last"] - there["first"])
    peaks = there["centre"] - CENTRE + (levels(there).argmax(1) - columns // 2) * there["bin"]
    assert np.median(abs(peaks - tone.at(times))) < there["bin"]
    assert set(levels(there["up"]).argmax(1)) == {there["up"]["columns"] // 2}
    assert levels(away).max() < np.median(levels(there).max(1))
    browser.click("#detail .views button", "Drift taken out")


def test_the_report_shows_tones_and_blanks(browser, tmp_path):
    folder = write_results(tmp_path / "on", [Tone(1000, 1, 40)], extra=blank(-3000, 200))
    run("starsieve-report", folder, "-o", tmp_path / "report.html")
    browser.open(tmp_path / "report.html")
    facts = dict(zip(browser.texts("#detail dt"), browser.texts("#detail dd"), strict=True))
    assert (facts["snr"], facts["Pointing"]) == ("40.0 ± 4.00", "unknown")
    assert facts["Drift"] == "+1.00000 ± 0.00017 Hz/s"
    browser.click("#tabs button", "Not searched")
    assert browser.texts("#table td")[:3] == ["no noise", "1419.997000", "200"]
    assert browser.errors == []
