// The sources over the whole band: by time, on top of what was searched, and by drift.
"use strict";

class SourceScatter extends Scatter {
  constructor(canvas, view, survey, onChoose) {
    super(canvas, view, onChoose);
    this.survey = survey;
    view.plot = this;
  }

  band() {
    return rangeOf(bandOf(this.survey.scans), 20, 0.01);
  }

  linesAbout(source) {
    return [el("b", `${source.rank}. ${megahertz(source.freq)} MHz`),
            `${source.driftMeasured ? `${driftText(source.rate)}, ` : ""}snr ${snrText(source.snr)}`];
  }
}

// A patch too thin to see gets a pixel, and is the paler for it.
function drawPatch(chart, patch, origin, style, alpha) {
  const slant = patch.drift * (patch.last - patch.first) / 2;
  const width = chart.x(patch.high) - chart.x(patch.low);
  const top = chart.y(patch.first - origin);
  const bottom = Math.max(chart.y(patch.last - origin), top + 1);
  const [from, to] = [chart.x(patch.low - slant), chart.x(patch.low + slant)];
  const drawn = Math.max(width, 1);
  Object.assign(chart.pen, { fillStyle: style, globalAlpha: alpha * Math.max(width / drawn, 0.3) });
  chart.pen.beginPath();
  for (const [x, y] of [[from, top], [from + drawn, top], [to + drawn, bottom], [to, bottom]]) chart.pen.lineTo(x, y);
  chart.pen.fill();
}

// Time runs downwards, as in a waterfall.
function coverageView(survey) {
  const [first, last] = spanOf(survey.scans);
  const dates = last - first > 3600;
  const origin = dates ? 0 : first;
  const label = dates ? "UTC" : `Seconds after ${utcText(first).slice(11)} UTC`;
  return {
    value: (source) => source.scan.start - origin,
    axis: () => ({ label, dates, range: rangeOf([first - origin, last - origin], 1e-3, 0.04).reverse() }),
    guide(chart, chosen) {
      for (const scan of survey.scans) {
        for (const patch of scan.searched) drawPatch(chart, patch, origin, colour(scan.off ? "steady" : "spike"), 0.16);
        for (const patch of scan.blanked) {
          drawPatch(chart, patch, origin, colour("interference"), patch.snr > 0 ? 0.15 : 0.1 + 0.5 * patch.share);
        }
      }
      for (const source of this.plot.signals) {
        const style = colour(source === chosen ? "text" : source.candidate ? "candidate" : "faint");
        for (const piece of source.pieces) {
          chart.line([[piece.firstFreq, piece.first - origin], [piece.lastFreq, piece.last - origin]], style,
            { width: source === chosen ? 2 : 1, alpha: source === chosen ? 1 : 0.6 });
        }
      }
    },
  };
}
