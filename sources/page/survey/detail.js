// The ranking of sources, and the chosen one in every recording, side by side.
"use strict";

const RANKED = 200;        // of each verdict; the table has the rest
const NOISE_LEVEL = 0.15;  // of full brightness, however strong the source
const LOWEST_TOP = 5;      // so that noise alone stays dark
const VIEWS = { recorded: "As recorded", upright: "Drift taken out" };

const sourceBadge = (source) => el(`span.badge.${source.verdict}`, capitalised(source.verdict));
const snrText = (snr) => snr >= 1e4 ? count(Number(snr.toPrecision(3))) : figure(snr);

function showRanking(survey, onChoose) {
  const strongest = Math.max(2, ...survey.sources.map((source) => source.snr));
  const entry = (source) => el(`button.ranked.${source.verdict}`,
    { "data-rank": source.rank, onclick: () => onChoose(source) },
    el("span.rank", source.rank),
    el("b", `${megahertz(source.freq)} MHz`),
    el("b.strength", { title: "snr" }, snrText(source.snr)),
    el("small", source.driftMeasured ? driftText(source.rate) : "drift not measured"),
    el("span.meter", el("i", { style: `width: ${100 * Math.log1p(source.snr) / Math.log1p(strongest)}%` })));
  const part = (heading, sources) =>
    sources.length === 0 ? [] : [el("h2", heading), ...sources.slice(0, RANKED).map(entry)];
  byId("ranking").replaceChildren(
    ...part("Candidates", survey.sources.filter((source) => source.candidate)),
    ...part("Interference", survey.sources.filter((source) => !source.candidate)));
}

const presenceText = ({ presence, snr }) => ({
  found: `found at snr ${snrText(snr)}`,
  glimpsed: `faintly there, at snr ${snrText(snr)}`,
  absent: "absent",
  tooFaint: "too faint to tell",
  unsearched: "its track was not searched",
})[presence];

// All of a source's waterfalls share one scale of colour, so that they can be compared.
function sightingFigures(survey, source, view) {
  const powerOf = (level) => 10 ** ((level / survey.levelsPerDecibel + survey.lowestDecibels) / 10);
  const levels = source.sightings.map((sighting) => bytesOf(sighting[view]?.levels ?? ""));
  const top = Math.max(LOWEST_TOP, ...levels.map((some) => powerOf(Math.max(0, ...some))));
  const gamma = Math.log(NOISE_LEVEL) / -Math.log(top);
  return source.sightings.map((sighting, i) => {
    const { scan, [view]: waterfall } = sighting;
    const title = `${scan.off ? "Off" : "On"} · ${scan.name}`;
    if (!waterfall) {
      return el("figure.unpictured", el("figcaption", el("h3", title), el("span", presenceText(sighting))),
        levels.some((some) => some.length > 0) && el("p.hint", "No waterfall"));
    }
    return waterfallFigure(title, `${presenceText(sighting)} · ${hertz(waterfall.bin)} bins`, {
      ...waterfall,
      startTime: waterfall.first - scan.start,
      endTime: waterfall.last - scan.start,
      levels: levels[i].map((level) => 255 * (powerOf(level) / top) ** gamma),
    });
  });
}

const factsOf = (source) => [
  ["Frequency", `${fixed(source.freq, 2)} ± ${hertz(source.freqError)}`],
  ["At (UTC)", utcText(source.scan.start)],
  ["Drift", source.driftMeasured ? measuredDrift(source.rate, source.driftError) : "not measured"],
  ["snr", `${snrText(source.snr)} ± ${snrText(source.snrError)}`],
  source.width > 0 && ["Width", hertz(source.width)],
  ["Seen for", seconds(source.seconds)],
  ["Pointing", source.scan.pointing ? skyText(source.scan.pointing) : "unknown"],
].filter(Boolean);

// A faint, fast tone shows only once its drift is taken out, so that view comes first for it.
function bestView(source) {
  const waterfall = source.sightings.find((sighting) => sighting.recorded)?.recorded;
  return waterfall && source.snr / waterfall.bin >= 10 ? "recorded" : "upright";
}

function showDetail(survey, source, view = bestView(source)) {
  const pictured = source.sightings.some((sighting) => sighting.upright);
  const button = ([name, label]) =>
    el("button.chip", label, { "aria-pressed": name === view, onclick: () => showDetail(survey, source, name) });
  byId("detail").replaceChildren(
    el("div.top", el("h2", `${megahertz(source.freq)} MHz`), sourceBadge(source),
      pictured && source.driftMeasured && el("span.views", Object.entries(VIEWS).map(button))),
    el("p.reason", capitalised(source.reason)),
    el("dl", factsOf(source).map(([name, value]) => el("div", el("dt", name), el("dd", value)))),
    el("div.figures", sightingFigures(survey, source, view)),
    pictured ? "" : el("p.hint", "For waterfalls, raise --waterfalls, or give --workunit with --results."));
  for (const entry of byId("ranking").children) {
    entry.classList.toggle("chosen", entry.dataset.rank === String(source.rank));
  }
}
