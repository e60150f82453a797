"""starsieve-report's page, in headless Chromium."""

import base64
import random
import re

import numpy as np
import pytest
from browser import CHROMIUM, Browser
from programs import TEST_WUS, run
from report_inputs import BASE, RATE, signal, tone, write_result, write_workunit

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
FIVE_KINDS = TEST_WUS / "five_kinds.result"
# How many of a canvas's pixels are clearly coloured, which axes and labels are not.
COLOURED = """((canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, i) => i % 4 == 0 && data[i + 3] == 255 &&
                     Math.max(data[i + 1], data[i + 2]) - red > 60).length;
})"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium = Browser(tmp_path_factory.mktemp("profile"))
    yield chromium
    chromium.close()


@pytest.fixture
def show(browser, tmp_path):
    """Makes a page and opens it. It must raise no error, and ask for nothing but itself."""
    path = tmp_path / "report.html"

    def make_and_open(*arguments, status=0):
        run("starsieve-report", *arguments, "-o", path, status=status)
        browser.open(path)
        return path

    yield make_and_open
    assert browser.errors == []
    assert browser.requests == [path.as_uri()]


def column(browser, title):
    return browser.texts(f"#table td:nth-child({browser.texts('#table th').index(title) + 1})")


def test_summary_plots_and_profiles(browser, show):
    show(FIVE_KINDS)
    assert browser.texts("h1") == ["five_kinds"]
    assert browser.texts("#kinds span") == ["91", "7", "33", "17", "33"]
    assert browser.texts(".tile p")[0] == "181"
    for canvas in ("#by-time", "#by-drift", "#detail canvas", "#gaussians canvas"):
        assert browser.run(f"{COLOURED}(document.querySelector('{canvas}'))") > 30, canvas
    assert browser.texts("#gaussians .pager")[0].startswith("1–8 of 33")
    with_profile = re.findall(r"<pulse>(?:(?!</pulse>).)*<pot", FIVE_KINDS.read_text(), re.S)
    assert f"of {len(with_profile)}" in browser.texts("#pulses .pager")[0]

    # The curve that is drawn is the search's fit: it gives back the search's own chi-square.
    for drawn, reported in browser.run(
        """page.report.signals.filter(s => s.kind == "gaussian").map(s => {
          const model = gaussianModel(s, 64);
          const terms = Array.from(bytesOf(s.pot), (level, i) => {
            const expected = model(i + 0.5) / s.mean;
            return (level * s.maxPower / 255 / s.mean - expected) ** 2 /
                   (2 * Math.sqrt(Math.max(expected - 1, 0)) + 1);
          });
          return [sum(terms) / 64 * (1024 / s.fftLen), s.chisqr];
        })"""
    ):
        assert drawn == pytest.approx(reported, rel=0.03)  # the profile has only 8 bits

    browser.click("#pulses .gallery button")
    assert "Pulse profile" in browser.texts("#detail h3")


def test_sorting_filtering_and_paging(browser, show):
    show(FIVE_KINDS)
    browser.click("#tabs button", "Signals")
    browser.click("#table th button", "Peak power")
    falling = [float(text) for text in column(browser, "Peak power")]
    browser.click("#table-pager button", "›")
    falling += [float(text) for text in column(browser, "Peak power")]
    assert len(falling) == 30
    assert falling == sorted(falling, reverse=True)
    browser.click("#table th button", "Peak power")
    assert float(column(browser, "Peak power")[0]) < falling[-1]

    browser.click("#kinds button", "Spikes")
    assert "of 90" in browser.texts("#table-pager")[0]
    browser.click("#hide-interference")
    assert set(column(browser, "Verdict")) == {"Near the noise"}
    browser.type("#search", "1420.0097")
    assert {text[:9] for text in column(browser, "Frequency (MHz)")} == {"1420.0097"}


def test_plots_choose_and_zoom(browser, show, tmp_path):
    show(write_result(tmp_path / "a.result", [signal(-900, 7, 1, 90), signal(800, 60, -2, 40)]))
    x, y = browser.run(
        """(({ chart, canvas }, s, box = canvas.getBoundingClientRect()) =>
          [box.x + chart.x(s.freq), box.y + chart.y(s.rate)])(page.plots[1], page.report.signals[1])
        """
    )
    browser.drag((x, y), (x, y))
    assert browser.texts("#detail h2") == ["1420.090800 MHz"]
    browser.drag((x - 40, y - 20), (x + 10, y + 8))
    low, high = browser.run("page.plots[1].chart.xAxis.range")
    assert BASE + 500 < low < BASE + 800 < high


def brightest_offsets(picture, sample_rate):
    """For each row of a waterfall, its time and the Hz from the centre of its brightest bin."""
    rows, columns = picture["rows"], picture["columns"]
    levels = np.frombuffer(base64.b64decode(picture["levels"]), np.uint8).reshape(rows, columns)
    times = np.linspace(picture["startTime"], picture["endTime"], 2 * rows + 1)[1::2]
    return times, (levels.argmax(axis=1) - columns // 2) * sample_rate / picture["fftLen"]


@pytest.mark.parametrize(("offset", "drift"), [(-2000, 0.4), (3000, -7)])
def test_waterfalls_show_the_drift_and_take_it_out(offset, drift, browser, show, tmp_path):
    workunit = write_workunit(tmp_path / "a.wu", offset, drift)
    show(write_result(tmp_path / "a.result", tone(offset, drift, 9000)), "--workunit", workunit)
    assert browser.texts("#detail h3") == ["As recorded", "Dechirped"]
    recorded, dechirped = browser.run("(g => [g.recorded, g.dechirped])(page.report.groups[0])")
    bin_width = RATE / recorded["fftLen"]
    times, offsets = brightest_offsets(recorded, RATE)
    expected = BASE + offset + drift * times - recorded["centre"]
    assert np.ptp(expected) > 50 * bin_width
    assert np.median(abs(offsets - expected)) < bin_width
    assert not brightest_offsets(dechirped, RATE)[1].any()


def test_waterfalls_find_a_signal_on_either_side_of_the_base(browser, show):
    show(TEST_WUS / "slew_16bit.result", "--workunit", TEST_WUS / "slew_16bit.wu")
    groups = browser.run("page.report.groups.slice(0, 2).map(g => [g.dechirped, g.leader.time])")
    assert sorted(np.sign(picture["rate"]) for picture, _ in groups) == [-1, 1]
    for picture, time in groups:
        times, offsets = brightest_offsets(picture, 610.3515625)
        assert np.median(abs(offsets[abs(times - time) < 5])) == 0


def test_text_from_files_stays_text(browser, show, tmp_path):
    name = '</script><!--<img src=x onerror="window.ran=1">&amp; @DATA@ é'
    good = write_result(tmp_path / "<i>good.result", [signal(0, 7)], name)
    bad = tmp_path / "<img src=y>.result"
    bad.write_text("no result")
    show(good, good, bad, "--title", name, "--workunit", TEST_WUS / "tiny.wu", status=1)
    assert browser.texts("h1") == [name]
    assert column(browser, "Workunit") == [name] * 2
    unreadable, unmatched = browser.texts(".notice.problem li")
    assert str(bad) in unreadable
    assert "no workunit given has the name" in unmatched
    assert browser.run("[document.images.length, 'ran' in window]") == [0, False]


def test_a_result_with_nothing_in_it(browser, show, tmp_path):
    show(write_result(tmp_path / "a.result", []))
    assert browser.texts("#ranking") == ["No signal passed a threshold."]


def test_one_faint_source_among_100000_signals(browser, show, tmp_path):
    chance = random.Random(3)
    loud = [signal(-3000, i * 512 / RATE, 0, 400, 512) for i in range(2000)] * 40
    noise = [
        signal(chance.uniform(-2000, 4800), 6.7, chance.uniform(-30, 30), chance.uniform(24, 30))
        for _ in range(20000)
    ]
    path = show(write_result(tmp_path / "a.result", loud + noise + tone(1000, 1.5, 110)))
    assert path.stat().st_size < 1.5e6
    assert browser.texts(".tile p")[:2] == ["100,168", "1"]
    assert browser.texts("#detail .badge") == ["Candidate"]
    assert browser.texts("#detail dd")[0] == "+1.500 Hz/s"
    assert "shows 8,000 of the 100,168 signals" in browser.texts(".notice")[0]
    assert len(browser.texts(".ranked.interference")) > 0


def test_one_source_among_2000_results(browser, show, tmp_path):
    for n in range(2000):
        noise = [signal(400 * i - 4000, 20, i + 1, 24 + (n + i) % 5) for i in range(10)]
        extra = tone(1000, -2, 110) if n == 1234 else []
        write_result(tmp_path / f"{n}.result", noise + extra, f"part {n}")
    assert show(tmp_path).stat().st_size < 2e6
    assert browser.texts("h1") == ["2,000 results"]
    assert column(browser, "Workunit")[0] == "part 1234"
    browser.click("#tabs button", "Results")
    assert column(browser, "Workunit")[0] == "part 1234"
    browser.click("#table tbody tr")
    assert set(column(browser, "Workunit")) == {"part 1234"}
