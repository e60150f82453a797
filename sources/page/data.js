// Unpacks the lists that page_data.cpp writes into results, groups and signals.
"use strict";

const KINDS = ["spike", "autocorr", "gaussian", "pulse", "triplet"];

const FIELDS = {
  result: ["name", "file", "receiver", "julianDay", "duration", "low", "sampleRate", "ra", "dec",
           "gaussPoints", "overflowed", "counts", "candidates", "faint", "interference"],
  group: ["interference", "drift", "firstTime", "lastTime", "counts"],
  signal: ["result", "group", "kind", "time", "freq", "rate", "fftLen", "peak", "strength", "ra", "dec"],
  spike: [],
  autocorr: ["delay"],
  gaussian: ["mean", "sigma", "chisqr", "nullChisqr", "maxPower", "pot"],
  pulse: ["period", "snr", "thresh", "pot"],
  triplet: ["period"],
  picture: ["columns", "rows", "fftLen", "rate", "centre", "startTime", "endTime", "top", "levels"],
};

const sum = (values) => values.reduce((total, value) => total + value, 0);
const bytesOf = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

function named(names, values, object = {}, from = 0) {
  names.forEach((name, i) => { object[name] = values[from + i]; });
  return object;
}

function unpackResult(values) {
  const result = named(FIELDS.result, values);
  result.name ||= result.file;
  result.start = result.julianDay > 0 ? (result.julianDay - 2440587.5) * 86400 : NaN;  // Unix time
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
    group.verdict = group.interference ? "interference"
      : group.leader.strength >= packed.clearOfNoise ? "candidate" : "faint";
  });
  for (const [place, ...pictures] of packed.waterfalls) {
    [groups[place].dechirped, groups[place].recorded] = pictures.map((p) => named(FIELDS.picture, p));
  }
  signals.sort((a, b) => b.strength - a.strength);
  return { ...packed, results, groups, signals };
}
