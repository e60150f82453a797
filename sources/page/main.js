// Holds what the reader has chosen and filtered, and keeps the parts of the page in step with it.
"use strict";

class ReportPage {
  constructor(report) {
    const many = report.results.length > 1;
    const inspect = (signal) => this.choose(signal, true);
    Object.assign(this, { report, hiddenKinds: new Set(), only: null, tab: "Groups", plotted: [] });
    this.plots = [new Scatter(byId("by-time"), timeView(report.results), (signal) => this.choose(signal)),
                  new Scatter(byId("by-drift"), driftView, (signal) => this.choose(signal))];
    this.tables = {
      Groups: new SortedTable(groupColumns(many), "Rank", (group) => inspect(group.leader)),
      Signals: new SortedTable(signalColumns(many), "Strength", inspect),
      Results: new SortedTable(resultColumns(), "Candidates", (result) => this.listOnly(result, result.name)),
    };
    if (report.blanks.length > 0) {
      this.tables["Not searched"] = new SortedTable(blankColumns(many), "Width (Hz)", () => {});
    }
    if (report.groups.length === 0) this.tab = "Signals";
    showSummary(report);
    this.wireFilters();
    this.filter();
    this.choose(report.groups[0]?.leader ?? report.signals[0]);
  }

  wireFilters() {
    byId("kinds").replaceChildren(...KINDS.map((kind, i) => {
      const total = sum(this.report.results.map((result) => result.counts[i]));
      if (kind === "tone" && total === 0) return "";
      const onclick = ({ currentTarget }) => {
        if (!this.hiddenKinds.delete(kind)) this.hiddenKinds.add(kind);
        currentTarget.setAttribute("aria-pressed", !this.hiddenKinds.has(kind));
        this.filter();
      };
      return el(`button.chip.dot.${kind}`, { type: "button", "aria-pressed": true, onclick },
        `${capitalised(KIND_NAMES[kind])}s`, el("span", count(total)));
    }));
    byId("filters").oninput = () => this.filter();
    byId("filters").onsubmit = (event) => event.preventDefault();
    byId("only-group").onclick = () => this.listOnly(null, "");
  }

  // Narrows all below the filters to one group or one result.
  listOnly(only, name) {
    Object.assign(this, { only, tab: only ? "Signals" : this.tab });
    Object.assign(byId("only-group"), { hidden: !only, textContent: `Only ${name} ×` });
    this.filter();
    byId("filters").scrollIntoView({ behavior: "smooth" });
  }

  filter() {
    const text = byId("search").value.trim().toLowerCase();
    const least = Number(byId("least-strength").value);
    const hideInterference = byId("hide-interference").checked;
    const holds = (...texts) => texts.join("\n").toLowerCase().includes(text);
    const signals = this.report.signals.filter((s) =>
      !this.hiddenKinds.has(s.kind) && s.strength >= least &&
      !(hideInterference && s.group?.interference) &&
      (!this.only || this.only === s.group || this.only === s.result) &&
      (!text || holds(s.result.name, s.result.file, KIND_NAMES[s.kind], megahertz(s.freq), utcText(s.utc, 22))));
    const groups = new Set(signals.map((signal) => signal.group));
    this.items = {
      Groups: this.report.groups.filter((group) => groups.has(group)),
      Signals: signals,
      Results: this.report.results.filter((result) => holds(result.name, result.file)),
      "Not searched": this.report.blanks.filter(({ result }) => holds(result.name, result.file)),
    };
    this.plotted = signals.filter((signal) => signal.group);
    for (const plot of this.plots) plot.show(this.plotted, this.chosen);
    this.showTab(this.tab);
    const inspect = (signal) => this.choose(signal, true);
    showGallery(byId("gaussians"), profilesOf(signals, "gaussian"), inspect);
    showGallery(byId("pulses"), profilesOf(signals, "pulse"), inspect);
  }

  showTab(tab) {
    this.tab = tab;
    byId("tabs").replaceChildren(...Object.keys(this.tables).map((name) =>
      el("button", name, { role: "tab", "aria-selected": name === tab, onclick: () => this.showTab(name) })));
    this.tables[tab].show(this.items[tab]);
  }

  choose(signal, scroll = false) {
    this.chosen = signal;
    showRanking(this.report, signal, (leader) => this.choose(leader));
    showDetail(this.report, signal, (group) => this.listOnly(group, `group ${group.rank}`));
    for (const plot of this.plots) plot.show(this.plotted, signal);
    if (scroll) byId("detail").scrollIntoView({ behavior: "smooth", block: "nearest" });
  }
}

const page = new ReportPage(unpackReport(JSON.parse(byId("report-data").textContent)));
