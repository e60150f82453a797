// Signals by frequency and one other quantity. Drag to zoom, double-click to zoom out.
"use strict";

const PICK_PIXELS = 12;

class Scatter {
  // `view` has value(signal), axis(signals), and guide(chart, signal) to draw under the marks.
  constructor(canvas, view, onChoose) {
    Object.assign(this, { canvas, view, signals: [], chosen: null, zoom: null, dragFrom: null });
    new ResizeObserver(() => this.drawSoon()).observe(canvas);
    canvas.onpointerdown = (event) => {
      this.dragFrom = event;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => this.dragFrom ? this.drawBox(event) : this.describe(event);
    canvas.onpointerup = (event) => {
      if (this.dragFrom && !this.zoomTo(event) && this.nearest(event)) onChoose(this.nearest(event));
      this.dragFrom = null;
      this.draw();
    };
    canvas.onpointercancel = () => { this.dragFrom = null; };
    canvas.onpointerleave = () => { byId("tooltip").hidden = true; };
    canvas.ondblclick = () => {
      this.zoom = null;
      this.draw();
    };
  }

  show(signals, chosen) {
    if (signals !== this.signals) this.zoom = null;
    Object.assign(this, { signals, chosen });
    this.drawSoon();
  }

  // Once, however many changes come before the next frame.
  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  band() {
    return rangeOf(this.signals.map((signal) => signal.freq), 20);
  }

  draw() {
    const xAxis = { label: "Frequency (MHz)", unit: 1e6, range: this.band() };
    const yAxis = this.view.axis(this.signals);
    if (this.zoom) {
      [xAxis.range, yAxis.range] = this.zoom;
      xAxis.label += " · double-click to zoom out";
    }
    this.chart = new Chart(this.canvas, xAxis, yAxis);
    this.view.guide(this.chart, this.chosen);
    // Interference goes underneath, and the strongest on top.
    const weakestFirst = [...this.signals].reverse();
    for (const signal of weakestFirst) if (signal.group.interference) this.mark(signal);
    for (const signal of weakestFirst) if (!signal.group.interference) this.mark(signal);
    if (this.chosen?.group) this.ring(this.chosen);
  }

  circle(signal, radius) {
    const { chart } = this;
    chart.pen.beginPath();
    chart.pen.arc(chart.x(signal.freq), chart.y(this.view.value(signal)), radius, 0, 2 * Math.PI);
  }

  mark(signal) {
    const pen = this.chart.pen;
    const scale = this.signals.length > 2000 ? 0.6 : 1;
    pen.fillStyle = colour(signal.group.interference ? "steady" : signal.kind);
    pen.globalAlpha = signal.group.interference ? 0.55 : signal.group === this.chosen?.group ? 0.9 : 0.65;
    const largest = signal.group.interference ? 3.5 : 6;
    this.circle(signal, scale * Math.min(2.4 + Math.log2(Math.max(signal.strength, 1)), largest));
    pen.fill();
  }

  ring(signal) {
    Object.assign(this.chart.pen, { strokeStyle: colour("text"), lineWidth: 1.5, globalAlpha: 1 });
    this.circle(signal, 10);
    this.chart.pen.stroke();
  }

  // Of marks at the same spot, the strongest.
  nearest({ offsetX, offsetY }) {
    let found = null;
    let least = PICK_PIXELS;
    for (const signal of this.signals) {
      const distance = Math.hypot(this.chart.x(signal.freq) - offsetX,
                                  this.chart.y(this.view.value(signal)) - offsetY);
      if (distance < least - 1) [found, least] = [signal, distance];
    }
    return found;
  }

  linesAbout(signal) {
    return [[el("b", kindLabel(signal.kind)), ` of group ${signal.group.rank}, strength ${figure(signal.strength)}`],
            `${megahertz(signal.freq)} MHz, ${driftText(signal.rate)}`, `${utcText(signal.utc, 22)} UTC`];
  }

  describe(event) {
    const signal = this.nearest(event);
    const tooltip = byId("tooltip");
    tooltip.hidden = !signal;
    if (!signal) return;
    tooltip.replaceChildren(...this.linesAbout(signal).map((line) => el("p", line)));
    tooltip.style.left = `${Math.min(event.clientX + 14, window.innerWidth - tooltip.offsetWidth - 20)}px`;
    tooltip.style.top = `${event.clientY - tooltip.offsetHeight - 10}px`;
  }

  drawBox({ offsetX, offsetY }) {
    const from = this.dragFrom;
    this.draw();
    Object.assign(this.chart.pen, { fillStyle: colour("spike"), globalAlpha: 0.15 });
    this.chart.pen.fillRect(from.offsetX, from.offsetY, offsetX - from.offsetX, offsetY - from.offsetY);
  }

  // Returns whether the pointer was dragged. A flat box keeps the other axis as it is.
  zoomTo(event) {
    const xs = [this.dragFrom.offsetX, event.offsetX].sort((a, b) => a - b);
    const ys = [this.dragFrom.offsetY, event.offsetY].sort((a, b) => a - b);
    const [wide, tall] = [xs, ys].map(([from, to]) => to - from > 6);
    if (!wide && !tall) return false;
    const [left, bottom] = this.chart.valuesAt(xs[0], ys[1]);
    const [right, top] = this.chart.valuesAt(xs[1], ys[0]);
    this.zoom = [wide ? [left, right] : this.chart.xAxis.range, tall ? [bottom, top] : this.chart.yAxis.range];
    return true;
  }
}

// Time runs downwards, as in a waterfall: in seconds for a short observation, and otherwise in UTC.
function timeView(results) {
  const dated = results.filter((result) => !Number.isNaN(result.start));
  const [first, last] = rangeOf(dated.flatMap((r) => [r.start, r.start + r.duration]), 0, 0);
  const dates = last - first > 3600;
  const origin = dates ? 0 : first;
  const label = dates ? "UTC" : `Seconds after ${utcText(first).slice(11)} UTC`;
  return {
    value: (signal) => signal.utc - origin,
    axis: () => ({ label, dates, range: rangeOf([first - origin, last - origin], 1e-3, 0.02).reverse() }),
    guide(chart, chosen) {
      if (!chosen?.group || chosen.kind === "autocorr") return;
      const { leader, drift } = chosen.group;
      const at = (time) => [leader.freq + drift * (time - leader.time), leader.result.start + time - origin];
      chart.line([at(0), at(leader.result.duration)], colour("text"), { width: 1, dash: [3, 5], alpha: 0.5 });
    },
  };
}

const driftView = {
  value: (signal) => signal.rate,
  axis: (signals) => ({ label: "Drift (Hz/s)", range: rangeOf([0, ...signals.map((s) => s.rate)], 0.1, 0.07) }),
  guide(chart) {
    chart.line(chart.xAxis.range.map((x) => [x, 0]), colour("interference"), { width: 1, dash: [3, 5], alpha: 0.6 });
  },
};
