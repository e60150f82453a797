// Axes on a canvas, which every plot shares.
"use strict";

const THEME = getComputedStyle(document.documentElement);
const colours = {};
const colour = (name) => colours[name] ??= THEME.getPropertyValue(`--${name}`).trim();

// [low, high] around the values, with a margin, and at least `least` wide.
function rangeOf(values, least, margin = 0.05) {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  const half = Math.max((high - low) * (0.5 + margin), least / 2);
  return [(low + high) / 2 - half, (low + high) / 2 + half];
}

// Round values within an axis, as [value, text]. An axis is {range, label}, and may have a `unit`
// to divide by, or `dates` for Unix times.
function ticksOf(axis, most) {
  const unit = axis.unit ?? 1;
  const [low, high] = axis.range.map((value) => value / unit).sort((a, b) => a - b);
  const rough = (high - low) / Math.max(most, 2);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const clockSteps = axis.dates && rough > 10 ? [30, 60, 300, 600, 1800, 3600, 10800, 21600, 43200] : [];
  const days = 86400 * Math.ceil(rough / 86400);
  const step = clockSteps.length ? clockSteps.find((s) => s >= rough) ?? days
    : [1, 2, 5, 10].find((m) => m * decade >= rough) * decade;
  const decimals = Math.min(Math.max(-Math.floor(Math.log10(step) + 1e-9), 0), 12);
  const clock = (value) => step >= 86400 ? utcText(value, 10)
    : step >= 60 ? utcText(value).slice(5, 16) : utcText(value, step < 1 ? 22 : 19).slice(11);
  const ticks = [];
  for (let i = Math.ceil(low / step); i * step <= high && ticks.length < 40; i++) {
    ticks.push([i * step * unit, axis.dates ? clock(i * step) : fixed(i * step, decimals)]);
  }
  return ticks;
}

class Chart {
  // Clears the canvas and draws the axes. What is drawn afterwards is clipped to them.
  constructor(canvas, xAxis, yAxis) {
    const scale = window.devicePixelRatio;
    const { clientWidth, clientHeight } = canvas;
    canvas.width = clientWidth * scale;
    canvas.height = clientHeight * scale;
    const pen = canvas.getContext("2d");
    pen.scale(scale, scale);
    pen.font = `11px ${getComputedStyle(canvas).fontFamily}`;
    const widest = (ticks) => Math.max(0, ...ticks.map(([, text]) => pen.measureText(text).width));

    Object.assign(this, { pen, xAxis, yAxis, top: 8 });
    this.height = clientHeight - this.top - (xAxis.label ? 38 : 20);
    const yTicks = ticksOf(yAxis, this.height / 36);
    this.left = Math.ceil(widest(yTicks)) + (yAxis.label ? 28 : 9);
    this.width = clientWidth - this.left - 4;
    const xTicks = ticksOf(xAxis, this.width / (widest(ticksOf(xAxis, 8)) + 36));

    pen.fillStyle = colour("well");
    pen.fillRect(this.left, this.top, this.width, this.height);
    this.drawTicks(xTicks, yTicks, clientWidth);
    this.drawLabels(clientHeight);
    pen.beginPath();
    pen.rect(this.left, this.top, this.width, this.height);
    pen.clip();
  }

  x(value) {
    const [from, to] = this.xAxis.range;
    return this.left + (value - from) / (to - from) * this.width;
  }

  y(value) {
    const [from, to] = this.yAxis.range;
    return this.top + (to - value) / (to - from) * this.height;
  }

  valuesAt(x, y) {
    const along = ([from, to], share) => from + share * (to - from);
    return [along(this.xAxis.range, (x - this.left) / this.width),
            along(this.yAxis.range, 1 - (y - this.top) / this.height)];
  }

  // Through points given in the axes' units.
  line(points, style, { width = 1.5, dash = [], alpha = 1 } = {}) {
    const pen = this.pen;
    pen.save();
    Object.assign(pen, { strokeStyle: style, lineWidth: width, globalAlpha: alpha, lineJoin: "round" });
    pen.setLineDash(dash);
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(this.x(x), this.y(y));
    pen.stroke();
    pen.restore();
  }

  drawTicks(xTicks, yTicks, canvasWidth) {
    const pen = this.pen;
    pen.fillStyle = colour("line");
    pen.globalAlpha = 0.6;
    for (const [x] of xTicks) pen.fillRect(Math.round(this.x(x)), this.top, 1, this.height);
    for (const [y] of yTicks) pen.fillRect(this.left, Math.round(this.y(y)), this.width, 1);
    Object.assign(pen, { globalAlpha: 1, fillStyle: colour("muted"), textBaseline: "middle" });
    pen.textAlign = "right";
    for (const [y, text] of yTicks) pen.fillText(text, this.left - 7, this.y(y));
    pen.textAlign = "center";
    for (const [x, text] of xTicks) {
      if (this.x(x) + pen.measureText(text).width / 2 > canvasWidth) continue;
      pen.fillText(text, this.x(x), this.top + this.height + 12);
    }
  }

  drawLabels(canvasHeight) {
    const pen = this.pen;
    pen.fillText(this.xAxis.label ?? "", this.left + this.width / 2, canvasHeight - 8);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.fillText(this.yAxis.label ?? "", -this.top - this.height / 2, 7);
    pen.restore();
  }
}

// A canvas that draws itself once it has a size, and again whenever that changes.
function liveCanvas(description, draw) {
  const canvas = el("canvas", { role: "img", "aria-label": description });
  const observer = new ResizeObserver(() => {
    if (!canvas.isConnected) observer.disconnect();
    else if (canvas.clientWidth > 0) draw(canvas);
  });
  observer.observe(canvas);
  return canvas;
}
