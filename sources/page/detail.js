// The ranking of groups, and all that is known of the chosen signal and its group.
"use strict";

const RANKED_DRIFTING = 5;
const RANKED_INTERFERENCE = 3;

const groupTitle = ({ leader }) =>
  leader.kind === "autocorr" ? `Echo after ${seconds(leader.delay)}` : `${megahertz(leader.freq)} MHz`;

const groupDrift = (group) => group.driftMeasured ? driftText(group.drift) : "not measured";

function showRanking(report, chosen, onChoose) {
  const strongest = report.groups.reduce((most, group) => Math.max(most, group.leader.strength), 2);
  const entry = (group) => el(`button.ranked.${group.verdict}${group === chosen?.group ? ".chosen" : ""}`,
    { onclick: () => onChoose(group.leader) },
    el("span.rank", group.rank),
    el("b", groupTitle(group)),
    el("b.strength", { title: "Strength" }, figure(group.leader.strength)),
    el("small", `${group.driftMeasured ? "" : "drift "}${groupDrift(group)} · ${counted(group.size, "signal")}`),
    el("span.meter", el("i", { style: `width: ${100 * Math.log1p(group.leader.strength) / Math.log1p(strongest)}%` })));
  const part = (heading, groups, most) => groups.length === 0 ? []
    : [el("h2", heading), ...groups.filter((group, i) => i < most || group.dechirped).map(entry)];
  const undecided = (group) => group.verdict === "undecided";
  byId("ranking").replaceChildren(
    ...part("Drifting, strongest first", report.groups.filter((g) => !g.interference && !undecided(g)), RANKED_DRIFTING),
    ...part(VERDICTS.undecided, report.groups.filter(undecided), RANKED_INTERFERENCE),
    ...part(VERDICTS.interference, report.groups.filter((g) => g.interference), RANKED_INTERFERENCE));
  if (report.groups.length === 0) byId("ranking").append(el("p.empty", "No signal passed a threshold."));
}

function factsOf(signal, report) {
  const leads = signal === signal.group?.leader;
  const tone = signal.kind === "tone" && signal.group;
  return [
    ["Drift", tone && signal.group.driftMeasured ? measuredDrift(signal.rate, signal.driftError)
      : leads ? groupDrift(signal.group) : driftText(signal.rate)],
    tone && ["snr", `${figure(signal.snr)} ± ${figure(signal.snrError)}`],
    tone && ["Lasts", seconds(signal.duration)],
    tone && signal.width > 0 && ["Width", hertz(signal.width)],
    ["Strength", figure(signal.strength)],
    [leads ? "Strongest" : "Signal", `${capitalised(KIND_NAMES[signal.kind])}, power ${figure(signal.peak)}`],
    signal.period && ["Period", seconds(signal.period)],
    signal.delay && ["Delay", seconds(signal.delay)],
    ["Resolution", hertz(signal.result.sampleRate / signal.fftLen)],
    ["UTC", utcText(signal.utc, 21)],
    ["Pointing", signal.result.pointingKnown ? skyText(signal) : "unknown"],
    report.results.length > 1 && ["Workunit", signal.result.name],
  ].filter(Boolean);
}

// Without a workunit, the detections themselves show how a source moves.
function trackFigure(group, report) {
  const { leader } = group;
  const members = report.signals.filter((signal) => signal.group === group && signal.kind !== "autocorr").reverse();
  const line = [0, leader.result.duration].map((time) => [group.drift * (time - leader.time), time]);
  const offsets = [...members.map((signal) => signal.freq - leader.freq), line[0][0], line[1][0]];
  const draw = (canvas) => {
    const chart = new Chart(canvas,
      { range: rangeOf(offsets, 8 * leader.result.sampleRate / leader.fftLen),
        label: `Hz from ${megahertz(leader.freq)} MHz` },
      { range: [leader.result.duration, 0], label: "Time (s)" });
    chart.line(line, colour("text"), { width: 1, dash: [3, 5], alpha: 0.5 });
    for (const signal of members) {
      Object.assign(chart.pen, { fillStyle: colour(signal.kind), globalAlpha: 0.7 });
      chart.pen.beginPath();
      chart.pen.arc(chart.x(signal.freq - leader.freq), chart.y(signal.time), members.length > 500 ? 2 : 3.5, 0, 2 * Math.PI);
      chart.pen.fill();
    }
  };
  return el("figure", el("figcaption", el("h3", "The group's detections"), el("span", "dashed: its drift")),
    liveCanvas("The group's detections by frequency and time", draw));
}

function pictureFigure(title, picture, result) {
  const bin = result.sampleRate / picture.fftLen;
  return waterfallFigure(title, `${hertz(bin)} bins, white is ${figure(picture.top)} × noise`,
    { ...picture, bin, levels: bytesOf(picture.levels) });
}

function figuresOf(signal, report) {
  const { group } = signal;
  const figures = [];
  if (group?.dechirped) {
    figures.push(pictureFigure("As recorded", group.recorded, signal.result));
    if (group.drift !== 0) figures.push(pictureFigure("Dechirped", group.dechirped, signal.result));
  }
  if (group && group.leader.kind !== "autocorr" && figures.length < 2) figures.push(trackFigure(group, report));
  if (signal.pot) {
    const title = signal.kind === "gaussian" ? "Gaussian fit" : "Pulse profile";
    figures.push(el("figure", el("figcaption", el("h3", title), el("span", profileNote(signal))),
      profileCanvas(signal, true)));
  }
  return figures;
}

function hintsOf(signal, report) {
  return [
    signal.kind === "pulse" && !signal.pot && "This pulse's profile is too long for a result to keep.",
    signal.kind === "autocorr" && "An autocorrelation belongs to the whole band: at this drift, the samples " +
      "resemble themselves after the delay. The plots place it by the band's centre.",
    signal.group && signal.kind !== "autocorr" && !report.workunitsGiven && "Run starsieve-report with --workunit to see waterfalls here.",
  ].filter(Boolean);
}

function showDetail(report, signal, onListGroup) {
  if (!signal) {
    byId("detail").replaceChildren(el("p.empty", "There is no signal to show."));
    return;
  }
  const { group } = signal;
  byId("detail").replaceChildren(
    el("div.top",
      el("h2", groupTitle({ leader: signal })),
      badge(verdictOf(signal)),
      group && kindCounts(group.counts),
      group && el("button.chip", `List group ${group.rank}`, { onclick: () => onListGroup(group) })),
    el("p.reason", group ? capitalised(group.reason) : ""),
    el("dl", factsOf(signal, report).map(([name, value]) => el("div", el("dt", name), el("dd", value)))),
    el("div.figures", figuresOf(signal, report)),
    ...hintsOf(signal, report).map((hint) => el("p.hint", hint)));
}
