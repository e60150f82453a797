// The columns of the tables, and the galleries of profiles.
"use strict";

const GALLERY_SIZE = 8;

const rateText = (rate) => signed(rate, 3);

const groupColumns = (many) => [
  { title: "Rank", key: (group) => group.rank },
  words("Verdict", (group) => VERDICTS[group.verdict], (group) => badge(group.verdict)),
  numbers("Strength", (group) => group.leader.strength, figure, true),
  numbers("Frequency (MHz)", (group) => group.leader.freq, megahertz),
  numbers("Drift (Hz/s)", (group) => group.driftMeasured ? group.drift : undefined, rateText),
  numbers("UTC", (group) => group.leader.utc, utcText),
  numbers("Seen for (s)", (group) => group.lastTime - group.firstTime, (time) => fixed(time, 1), true),
  numbers("Signals", (group) => group.size, count, true),
  words("Strongest", (group) => group.leader.kind, (group) => kindLabel(group.leader.kind)),
  many && words("Workunit", (group) => group.leader.result.name),
].filter(Boolean);

const signalColumns = (many) => [
  words("Kind", (signal) => signal.kind, (signal) => kindLabel(signal.kind)),
  numbers("Strength", (signal) => signal.strength, figure, true),
  numbers("Peak power", (signal) => signal.peak, figure, true),
  numbers("Frequency (MHz)", (signal) => signal.freq, megahertz),
  numbers("Drift (Hz/s)", (signal) => signal.rate, rateText),
  numbers("UTC", (signal) => signal.utc, (time) => utcText(time, 22)),
  numbers("FFT length", (signal) => signal.fftLen, count),
  numbers("Period or delay (s)", (signal) => signal.period ?? signal.delay, (time) => fixed(time, 4)),
  { title: "Group", key: (signal) => signal.group?.rank },
  words("Verdict", (signal) => VERDICTS[verdictOf(signal)], (signal) => badge(verdictOf(signal))),
  many && words("Workunit", (signal) => signal.result.name),
].filter(Boolean);

const resultColumns = () => [
  words("Workunit", (result) => result.name),
  numbers("UTC", (result) => result.start || undefined, utcText),
  numbers("Centre (MHz)", (result) => result.low + result.sampleRate / 2, megahertz),
  numbers("Signals", (result) => result.total, count, true),
  numbers("Candidates", (result) => result.candidates, count, true),
  numbers("Interference", (result) => result.interference, count, true),
  words("Search", (result) => result.overflowed ? "overflowed" : "complete"),
  words("File", (result) => result.file),
];

const blankColumns = (many) => [
  words("Because of", (blank) => blank.cause),
  numbers("Frequency (MHz)", (blank) => blank.freq, megahertz),
  numbers("Width (Hz)", (blank) => blank.width, figure, true),
  numbers("Drift (Hz/s)", (blank) => blank.rate, rateText),
  numbers("From (s)", (blank) => blank.time - blank.duration / 2, (time) => fixed(time, 1)),
  numbers("For (s)", (blank) => blank.duration, figure, true),
  numbers("Share lost", (blank) => blank.share, percent, true),
  many && words("Workunit", (blank) => blank.result.name),
].filter(Boolean);

function showGallery(section, signals, onChoose) {
  const card = (signal) => el("button", { onclick: () => onChoose(signal) },
    el("figcaption", el("b", `${megahertz(signal.freq)} MHz`), badge(verdictOf(signal))),
    profileCanvas(signal, false),
    el("figcaption", el("span", profileNote(signal)), el("span", driftText(signal.rate))));
  section.hidden = signals.length === 0;
  paged(section.querySelector(".pager"), signals, GALLERY_SIZE,
    (page) => section.querySelector(".gallery").replaceChildren(...page.map(card)));
}

// Each group's best comes first, or one loud source would fill the first pages.
function profilesOf(signals, kind) {
  const all = signals.filter((signal) => signal.kind === kind && signal.pot);
  const seen = new Set();
  const firsts = new Set(all.filter((signal) => !seen.has(signal.group) && seen.add(signal.group)));
  return [...firsts, ...all.filter((signal) => !firsts.has(signal))];
}
