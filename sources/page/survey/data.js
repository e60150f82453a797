// Unpacks the lists that survey/page.cpp writes into scans, sources and artefacts.
"use strict";

const FIELDS = {
  scan: ["name", "target", "off", "start", "end", "low", "high", "pointing", "stretch", "spectrum", "maxDrift",
         "polarisations", "faintest", "workunits", "area", "lostArea", "blankCount", "searched", "blanked", "warnings"],
  patch: ["low", "high", "first", "last", "cause", "drift", "share", "snr"],
  source: ["candidate", "reason", "freq", "freqError", "rate", "driftError", "driftMeasured", "snr", "snrError",
           "width", "seconds", "scan", "sightings", "pieces"],
  sighting: ["presence", "snr", "upright", "recorded"],
  waterfall: ["columns", "rows", "bin", "centre", "first", "last", "levels"],
  piece: ["first", "last", "firstFreq", "lastFreq"],
  artefact: ["scan", "freq", "rate", "snr", "time", "cause"],
};
const PRESENCES = ["found", "glimpsed", "absent", "tooFaint", "unsearched"];

function unpackScan(values) {
  const scan = named(FIELDS.scan, values);
  const patches = (lists) => lists.map((list) => named(FIELDS.patch, list, { scan }));
  return Object.assign(scan, { searched: patches(scan.searched), blanked: patches(scan.blanked) });
}

function unpackSighting(values, scan) {
  const sighting = named(FIELDS.sighting, values, { scan });
  sighting.presence = PRESENCES[sighting.presence];
  for (const view of ["upright", "recorded"]) sighting[view] &&= named(FIELDS.waterfall, sighting[view]);
  return sighting;
}

function unpackSource(values, place, scans) {
  const source = named(FIELDS.source, values, { rank: place + 1 });
  source.scan = scans[source.scan];
  source.sightings = source.sightings.map((list, i) => unpackSighting(list, scans[i]))
    .sort((a, b) => a.scan.start - b.scan.start);
  source.pieces = source.pieces.map((list) => named(FIELDS.piece, list));
  source.verdict = source.candidate ? "candidate" : "interference";
  // As the plots know a signal.
  return Object.assign(source, {
    group: source, interference: !source.candidate, kind: "tone", strength: 1 + Math.sqrt(source.snr),
  });
}

function unpackSurvey(packed) {
  const scans = packed.scans.map(unpackScan);
  return {
    ...packed,
    scans,
    sources: packed.sources.map((values, place) => unpackSource(values, place, scans)),
    artefacts: packed.artefacts.map((values) => ({ ...named(FIELDS.artefact, values), scan: scans[values[0]] })),
  };
}
