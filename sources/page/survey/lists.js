// The columns of the tables.
"use strict";

const rateText = (rate) => signed(rate, 4);

function seenIn(source, off) {
  const sightings = source.sightings.filter(({ scan }) => scan.off === off);
  const seen = sightings.filter(({ presence }) => presence === "found" || presence === "glimpsed");
  return `${seen.length} of ${sightings.length}`;
}

const sourceColumns = (survey) => [
  { title: "Rank", key: (source) => source.rank },
  words("Verdict", (source) => source.verdict, sourceBadge),
  numbers("Frequency (MHz)", (source) => source.freq, megahertz),
  numbers("Drift (Hz/s)", (source) => source.driftMeasured ? source.rate : undefined, rateText),
  numbers("snr", (source) => source.snr, snrText, true),
  numbers("Seen for (s)", (source) => source.seconds, figure, true),
  onScans(survey).length > 1 && { title: "On", key: (source) => seenIn(source, false), falling: true },
  survey.scans.some((scan) => scan.off) && { title: "Off", key: (source) => seenIn(source, true) },
  words("Reason", (source) => source.reason),
].filter(Boolean);

const scanColumns = [
  words("Recording", (scan) => scan.name),
  words("Role", (scan) => scan.off ? "off" : "on"),
  numbers("UTC", (scan) => scan.start, utcText),
  numbers("Length (s)", (scan) => scan.end - scan.start, figure, true),
  words("Band", (scan) => bandText([scan.low, scan.high])),
  words("Pointing", (scan) => scan.pointing ? skyText(scan.pointing) : "unknown"),
  { title: "Polarisations", key: (scan) => scan.polarisations },
  numbers("Spectra", (scan) => scan.spectrum, seconds),
  numbers("Summed over", (scan) => scan.stretch, seconds),
  numbers("Faintest snr", (scan) => scan.faintest, figure),
  numbers("Searched", (scan) => searchedShare([scan]), percent),
];

const blankColumns = [
  words("Recording", (patch) => patch.scan.name),
  words("Because of", (patch) => patch.cause),
  numbers("From (MHz)", (patch) => patch.low, megahertz),
  numbers("Width (Hz)", (patch) => patch.high - patch.low, figure, true),
  numbers("Drift (Hz/s)", (patch) => patch.drift, rateText),
  numbers("From (s)", (patch) => patch.first - patch.scan.start, (time) => fixed(time, 1)),
  numbers("For (s)", (patch) => patch.last - patch.first, figure, true),
  { title: "Lost", key: (patch) => patch.snr > 0 ? `under snr ${snrText(patch.snr)}` : percent(patch.share) },
];

const artefactColumns = [
  words("Recording", (artefact) => artefact.scan.name),
  numbers("Frequency (MHz)", (artefact) => artefact.freq, megahertz),
  numbers("Drift (Hz/s)", (artefact) => artefact.rate, rateText),
  numbers("snr", (artefact) => artefact.snr, snrText, true),
  numbers("UTC", (artefact) => artefact.time, utcText),
  words("What it is", (artefact) => artefact.cause),
];
