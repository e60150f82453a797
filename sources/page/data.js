// Unpacks the lists that page_data.cpp writes into results, groups and signals.
"use strict";

const KINDS = ["spike", "autocorr", "gaussian", "pulse", "triplet", "tone"];

const FIELDS = {
  result: ["name", "file", "receiver", "julianDay", "duration", "low", "sampleRate", "pointingKnown",
           "gaussPoints", "overflowed", "counts", "candidates", "faint", "undecided", "interference"],
  group: ["verdict", "reason", "drift", "driftMeasured", "firstTime", "lastTime", "counts"],
  signal: ["result", "group", "kind", "time", "freq", "rate", "fftLen", "peak", "strength", "ra", "dec"],
  spike: [],
  autocorr: ["delay"],
  gaussian: ["mean", "sigma", "chisqr", "nullChisqr", "maxPower", "pot"],
  pulse: ["period", "snr", "thresh", "pot"],
  triplet: ["period"],
  tone: ["snr", "snrError", "driftError", "duration", "width"],
  blank: ["result", "time", "freq", "rate", "duration", "width", "share", "cause"],
  picture: ["columns", "rows", "fftLen", "rate", "centre", "startTime", "endTime", "top", "levels"],
};

function unpackResult(values) {
  const result = named(FIELDS.result, values);
  result.name ||= result.file;
  result.start = result.julianDay > 0 ? (result.julianDay - 2440587.5) * 86400 : NaN;  // Unix time
  result.blanks = result.counts.pop();
  result.total = sum(result.counts);
  return result;
}

// A signal with no group is a best one, which stayed under its threshold.
function unpackSignal(values, results, groups) {
  const signal = named(FIELDS.signal, values);
  signal.result = results[signal.result];
  signal.group = groups[signal.group] ?? null;
  signal.kind = KINDS[signal.kind];
  signal.freq += signal.result.low;
  signal.utc = signal.result.start + signal.time;
  return named(FIELDS[signal.kind], values, signal, FIELDS.signal.length);
}

function unpackReport(packed) {
  const results = packed.results.map(unpackResult);
  const groups = packed.groups.map((values) => named(FIELDS.group, values));
  const signals = packed.signals.map((values) => unpackSignal(values, results, groups));
  groups.forEach((group, place) => {
    group.rank = place + 1;
    group.leader = signals[place];
    group.size = sum(group.counts);
    group.verdict = ["candidate", "faint", "undecided", "interference"][group.verdict];
    group.interference = group.verdict === "interference";
  });
  for (const [place, ...pictures] of packed.waterfalls) {
    [groups[place].dechirped, groups[place].recorded] = pictures.map((p) => named(FIELDS.picture, p));
  }
  signals.sort((a, b) => b.strength - a.strength);
  const blanks = packed.blanks.map((values) => ({ ...named(FIELDS.blank, values), result: results[values[0]] }));
  return { ...packed, results, groups, signals, blanks };
}
