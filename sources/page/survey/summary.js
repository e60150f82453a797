// The heading, the totals, and what the reader has to be warned of.
"use strict";

const onScans = (survey) => survey.scans.filter((scan) => !scan.off);
const bandOf = (scans) => rangeOf(scans.flatMap((scan) => [scan.low, scan.high]), 0, 0);
const spanOf = (scans) => rangeOf(scans.flatMap((scan) => [scan.start, scan.end]), 0, 0);
const bandText = ([low, high]) => `${fixed(low / 1e6, 4)} to ${fixed(high / 1e6, 4)} MHz`;
const faintestOf = (survey) => Math.max(...onScans(survey).map((scan) => scan.faintest));
const maxDriftOf = (survey) => Math.min(...onScans(survey).map((scan) => scan.maxDrift));
// Rounded down, so that 100 % means all.
const searchedShare = (scans) =>
  Math.floor(1000 * Math.max(1 - sum(scans.map((s) => s.lostArea)) / sum(scans.map((s) => s.area)), 0)) / 1000;

function noticesOf(survey) {
  const listed = (heading, lines, selector) => lines.length > 0 &&
    el(selector, el("b", heading), el("ul", lines.map((line) => el("li", line))));
  const warnings = survey.scans.flatMap((scan) => scan.warnings.map((warning) => `${scan.name}: ${warning}`));
  const crowded = survey.scans.flatMap((scan) => scan.blanked).filter((patch) => patch.snr > 0);
  return [
    listed(`${counted(survey.problems.length, "input")} could not be used.`, survey.problems, "div.notice.problem"),
    listed(counted(warnings.length, "warning"), warnings, "div.notice"),
    crowded.length > 0 && el("p.notice", el("b", "Crowded. "), "Part of the band holds more tones than a workunit " +
      `may list. There, tones under an snr of up to ${figure(Math.max(...crowded.map((p) => p.snr)))} may be missing.`),
    survey.sourceCount > survey.sources.length && el("p.notice",
      `This page shows the first ${count(survey.sources.length)} of ${count(survey.sourceCount)} sources. ` +
      "sources.csv has them all."),
  ].filter(Boolean);
}

function showNothingFound(survey) {
  for (const id of ["sources", "filters", "drift-card"]) byId(id).hidden = true;
  byId("nothing").hidden = false;
  byId("nothing").replaceChildren(
    el("h2", "No source was found"),
    el("p", `The search covered ${bandText(bandOf(onScans(survey)))}, at drifts up to ±${maxDriftOf(survey)} Hz/s.`),
    el("p", `It would have found half of all steady tones of snr ${figure(faintestOf(survey))}, ` +
      `and nearly all of snr ${figure(1.5 * faintestOf(survey))}.`));
}

function showSummary(survey) {
  const on = onScans(survey);
  const off = survey.scans.length - on.length;
  const names = [...new Set(on.map((scan) => scan.target || scan.name))];
  const title = survey.title || (names.length <= 3 ? names.join(", ") : counted(on.length, "recording"));
  document.title = `${title} · Starsieve survey`;
  byId("title").textContent = title;
  byId("title").classList.toggle("long", title.length > 40);
  byId("version").textContent = `Made by starsieve-survey ${survey.version}. ` +
    `Noise alone gives at most ${survey.falseAlarms} of a source in such a survey, on average.`;
  byId("about").replaceChildren(...[
    `${utcText(spanOf(survey.scans)[0])} UTC`,
    `${count(on.length)} on, ${count(off)} off`,
    bandText(bandOf(on)),
    `±${maxDriftOf(survey)} Hz/s`,
  ].map((text) => el("span", text)));
  const tile = (selector, label, value) => el(selector, el("p", value), el("h2", label));
  byId("tiles").replaceChildren(
    tile("div.tile.candidate", "Candidates", count(survey.candidateCount)),
    tile("div.tile.interference", "Interference", count(survey.sourceCount - survey.candidateCount)),
    tile("div.tile", "Faintest snr", figure(faintestOf(survey))),
    tile("div.tile", "Searched", percent(searchedShare(on))));
  byId("notices").replaceChildren(...noticesOf(survey));
  if (survey.sourceCount === 0) showNothingFound(survey);
}
