// A Gaussian's power over time with its fit, and a pulse's folded profile.
"use strict";

function drawBars(chart, values, step, kind) {
  const { pen } = chart;
  const width = chart.x(step) - chart.x(0);
  Object.assign(pen, { fillStyle: colour(kind), globalAlpha: 0.6 });
  values.forEach((value, i) => {
    pen.fillRect(chart.x(i * step), chart.y(value), width > 3 ? width - 1 : width, chart.y(0) - chart.y(value));
  });
}

// The search's own model of a Gaussian, at a position counted in points.
function gaussianModel(signal, points) {
  const centre = Math.round(signal.time / signal.result.duration * points - 0.5) + 0.5;
  const sigma = Math.max(signal.sigma, 1e-3);
  return (position) => signal.mean + signal.peak * Math.exp(-0.693 * ((position - centre) / sigma) ** 2);
}

function drawGaussian(canvas, signal, labelled) {
  const powers = Array.from(bytesOf(signal.pot), (level) => level * signal.maxPower / 255);
  const step = signal.result.duration / powers.length;
  const chart = new Chart(canvas,
    { range: [0, signal.result.duration], label: labelled ? "Time (s)" : null },
    { range: [0, 1.08 * Math.max(signal.maxPower, signal.mean + signal.peak)], label: labelled ? "Power / mean" : null });
  drawBars(chart, powers, step, "gaussian");
  const model = gaussianModel(signal, powers.length);
  const positions = Array.from({ length: 257 }, (_, i) => i / 256 * powers.length);
  chart.line(positions.map((position) => [position * step, model(position)]), colour("text"), { width: 1.8 });
}

// Turned so that the peak is in the middle.
function drawPulse(canvas, signal, labelled) {
  const levels = bytesOf(signal.pot);
  const turn = levels.indexOf(levels.reduce((a, b) => Math.max(a, b))) + Math.ceil(levels.length / 2);
  const powers = Array.from(levels, (_, i) => levels[(i + turn) % levels.length] / 255);
  const chart = new Chart(canvas,
    { range: [0, signal.period], label: labelled ? "Time within the period (s)" : null },
    { range: [0, 1.08], label: labelled ? "Folded power, lowest to highest" : null });
  drawBars(chart, powers, signal.period / powers.length, "pulse");
}

function profileCanvas(signal, labelled) {
  const draw = signal.kind === "gaussian" ? drawGaussian : drawPulse;
  return liveCanvas(`Profile of a ${KIND_NAMES[signal.kind]}`, (canvas) => draw(canvas, signal, labelled));
}

const profileNote = (signal) => signal.kind === "gaussian"
  ? `χ² ${fixed(signal.chisqr, 2)}, null ${fixed(signal.nullChisqr, 2)}`
  : `every ${seconds(signal.period)}, SNR ${figure(signal.snr)}`;
