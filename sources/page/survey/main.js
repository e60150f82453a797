// Holds what the reader has chosen and filtered, and keeps the parts of the page in step with it.
"use strict";

class SurveyPage {
  constructor(survey) {
    const choose = (source) => this.choose(source);
    const ignore = () => {};
    Object.assign(this, { survey, tab: survey.sources.length > 0 ? "Sources" : "Recordings" });
    this.plots = [new SourceScatter(byId("by-time"), coverageView(survey), survey, choose),
                  new SourceScatter(byId("by-drift"), driftView, survey, choose)];
    this.tables = {
      Sources: new SortedTable(sourceColumns(survey), "Rank", (source) => this.choose(source, true)),
      Recordings: new SortedTable(scanColumns, "UTC", ignore),
      "Not searched": new SortedTable(blankColumns, "Width (Hz)", ignore),
      "Set aside": new SortedTable(artefactColumns, "snr", ignore),
    };
    this.totals = {
      Sources: survey.sourceCount,
      Recordings: survey.scans.length,
      "Not searched": sum(survey.scans.map((scan) => scan.blankCount)),
      "Set aside": survey.artefactCount,
    };
    showSummary(survey);
    showRanking(survey, choose);
    byId("filters").oninput = () => this.filter();
    byId("filters").onsubmit = (event) => event.preventDefault();
    this.filter();
    if (survey.sources.length > 0) this.choose(survey.sources[0]);
  }

  filter() {
    const { sources, scans, artefacts } = this.survey;
    const text = byId("search").value.trim().toLowerCase();
    const least = Number(byId("least-strength").value);
    const hideInterference = byId("hide-interference").checked;
    const holds = (...texts) => texts.join("\n").toLowerCase().includes(text);
    this.items = {
      Sources: sources.filter((s) => s.snr >= least && (s.candidate || !hideInterference) &&
        holds(megahertz(s.freq), s.reason, s.scan.name)),
      Recordings: scans.filter((scan) => holds(scan.name, scan.target)),
      "Not searched": scans.flatMap((scan) => scan.blanked).filter((p) => holds(megahertz(p.low), p.cause, p.scan.name)),
      "Set aside": artefacts.filter((a) => a.snr >= least && holds(megahertz(a.freq), a.cause, a.scan.name)),
    };
    this.plot();
    this.showTab(this.tab);
  }

  plot() {
    for (const plot of this.plots) plot.show(this.items.Sources, this.chosen);
  }

  showTab(tab) {
    this.tab = tab;
    byId("tabs").replaceChildren(...Object.keys(this.tables).map((name) =>
      el("button", `${name} (${count(this.totals[name])})`,
        { role: "tab", "aria-selected": name === tab, onclick: () => this.showTab(name) })));
    this.tables[tab].show(this.items[tab]);
  }

  choose(source, scroll = false) {
    this.chosen = source;
    showDetail(this.survey, source);
    this.plot();
    if (scroll) byId("detail").scrollIntoView({ behavior: "smooth", block: "nearest" });
  }
}

const page = new SurveyPage(unpackSurvey(JSON.parse(byId("survey-data").textContent)));
