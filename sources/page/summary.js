// The heading, the totals, and what the reader has to be warned of.
"use strict";

const totalOf = (report, field) => sum(report.results.map((result) => result[field]));

function aboutResults(results) {
  const receivers = [...new Set(results.map((result) => result.receiver).filter(Boolean))];
  const dated = results.filter((result) => !Number.isNaN(result.start));
  const [first, last] = rangeOf(dated.flatMap((r) => [r.start, r.start + r.duration]), 0, 0);
  const banded = results.filter((result) => result.low + result.sampleRate / 2 !== 0);
  const [low, high] = rangeOf(banded.flatMap((r) => [r.low, r.low + r.sampleRate]), 0, 0);
  return [
    receivers.length > 1 ? counted(receivers.length, "receiver") : receivers[0],
    dated.length > 0 && (last - first < 3600 ? `${utcText(first)} UTC, ${seconds(last - first)}`
      : `${utcText(first, 16)} to ${utcText(last, 16)} UTC`),
    banded.length > 0 && `${fixed(low / 1e6, 4)} to ${fixed(high / 1e6, 4)} MHz`,
  ].filter(Boolean);
}

function noticesOf(report) {
  const overflows = totalOf(report, "overflowed");
  const signals = totalOf(report, "total");
  const blanks = totalOf(report, "blanks");
  const shown = report.signals.filter((signal) => signal.group).length;
  const which = report.results.length === 1 ? "This search" : `${count(overflows)} of these searches`;
  return [
    report.problems.length > 0 && el("div.notice.problem",
      el("b", `${counted(report.problems.length, "input")} could not be used.`),
      el("ul", report.problems.map((problem) => el("li", problem)))),
    overflows > 0 && el("p.notice", el("b", "Overflow. "),
      `${which} stopped at the limit on signals, so higher drift rates went unsearched, and ` +
      "a group that they might have changed is undecided. To search on, raise it with --set max_signals=N."),
    blanks > 0 && el("p.notice", `${counted(blanks, "part")} of the band could not be searched for tones. ` +
      `The table “Not searched” lists ${blanks > report.blanks.length ? `the first ${count(report.blanks.length)}` : "which"}.`),
    shown < signals && el("p.notice",
      `This page shows ${count(shown)} of the ${count(signals)} signals: the strongest of each group, and ` +
      "enough others to outline the plots. Its counts cover them all, as CSV and JSON output do."),
  ].filter(Boolean);
}

function showSummary(report) {
  const { results } = report;
  const title = report.title || (results.length === 1 ? results[0].name : counted(results.length, "result"));
  document.title = `${title} · Starsieve report`;
  byId("title").textContent = title;
  byId("title").classList.toggle("long", title.length > 40);
  byId("version").textContent = `Made by starsieve-report ${report.version}.`;
  byId("about").replaceChildren(...aboutResults(results).map((text) => el("span", text)));
  const tile = (selector, label, field) => el(selector, el("p", count(totalOf(report, field))), el("h2", label));
  byId("tiles").replaceChildren(
    tile("div.tile", "Signals", "total"),
    tile("div.tile.candidate", "Candidates", "candidates"),
    tile("div.tile.faint", VERDICTS.faint, "faint"),
    totalOf(report, "undecided") > 0 ? tile("div.tile.undecided", VERDICTS.undecided, "undecided") : "",
    tile("div.tile.interference", VERDICTS.interference, "interference"));
  byId("notices").replaceChildren(...noticesOf(report));
}
