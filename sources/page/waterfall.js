// Waterfalls: power by frequency and time, with a level from 0 to 255 for each pixel.
"use strict";

// From the page's own dark, through blue and magenta, to a hot white. Brightness only rises.
const HEAT = [[8, 11, 26], [20, 24, 68], [58, 36, 122], [130, 48, 146], [208, 72, 118], [248, 138, 84],
              [255, 208, 112], [255, 252, 224]];

function heatOf(level) {
  const position = level / 255 * (HEAT.length - 1);
  const stop = Math.min(Math.floor(position), HEAT.length - 2);
  return HEAT[stop].map((value, i) => value + (position - stop) * (HEAT[stop + 1][i] - value));
}

function imageOf({ columns, rows, levels }) {
  const image = new ImageData(columns, rows);
  levels.forEach((level, i) => image.data.set([...heatOf(level), 255], 4 * i));
  const canvas = el("canvas", { width: columns, height: rows });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function waterfallFigure(title, note, picture) {
  const { bin } = picture;
  const draw = (canvas) => {
    const chart = new Chart(canvas,
      { range: [-(picture.columns + 1) / 2 * bin, (picture.columns - 1) / 2 * bin],
        label: `Hz from ${megahertz(picture.centre)} MHz` },
      { range: [picture.endTime, picture.startTime], label: "Time (s)" });
    chart.pen.imageSmoothingEnabled = false;
    chart.pen.drawImage(imageOf(picture), chart.left, chart.top, chart.width, chart.height);
  };
  return el("figure.waterfall",
    el("figcaption", el("h3", title), el("span", note)),
    liveCanvas(`Waterfall: ${title}`, draw));
}
