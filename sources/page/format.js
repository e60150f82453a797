// Numbers, times and names as the page spells them.
"use strict";

const KIND_NAMES = {
  spike: "spike", autocorr: "autocorrelation", gaussian: "Gaussian", pulse: "pulse", triplet: "triplet",
  tone: "tone",
};
const VERDICTS = {
  candidate: "Candidate", faint: "Near the noise", interference: "Likely interference",
  undecided: "Undecided", best: "Under the threshold",
};

const count = (n) => n.toLocaleString("en-US");
const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const fixed = (value, decimals) => value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
const signed = (value, decimals) => fixed(value, decimals).replace(/^(?=[\d.]*[1-9])/, "+");
const megahertz = (hz) => fixed(hz / 1e6, 6);
const driftText = (rate) => `${signed(rate, 3)} Hz/s`;
const measuredDrift = (rate, error) => {
  const decimals = Math.min(Math.max(1 - Math.floor(Math.log10(error)), 1), 6);
  return `${signed(rate, decimals)} ± ${fixed(error, decimals)} Hz/s`;
};
const percent = (share) => `${share > 0 && share < 0.001 ? "under 0.1" : Number((100 * share).toFixed(1))} %`;
const figure = (value) => fixed(value, value >= 100 ? 0 : value >= 10 ? 1 : 2);
const seconds = (value) => `${Number(value.toPrecision(4))} s`;
const hertz = (value) => `${Number(value.toPrecision(3))} Hz`;

function utcText(unixTime, length = 19) {
  const date = new Date(Math.round(unixTime * 100) * 10);
  return Number.isNaN(date.getTime()) ? "unknown" : date.toISOString().replace("T", " ").slice(0, length);
}

function skyText({ ra, dec }) {
  const two = (n) => String(Math.floor(n)).padStart(2, "0");
  const s = Math.round(ra * 3600) % 86400;
  const m = Math.round(Math.abs(dec) * 60);
  return `${two(s / 3600)}h ${two(s / 60 % 60)}m ${two(s % 60)}s ` +
    `${dec < 0 ? "−" : "+"}${two(m / 60)}° ${two(m % 60)}′`;
}

const verdictOf = (signal) => signal.group?.verdict ?? "best";
const badge = (verdict) => el(`span.badge.${verdict}`, VERDICTS[verdict]);
const kindLabel = (kind) => el(`span.dot.${kind}`, capitalised(KIND_NAMES[kind]));
const kindCounts = (counts) =>
  KINDS.map((kind, i) => counts[i] > 0 && el(`span.dot.${kind}`, counted(counts[i], KIND_NAMES[kind])));
