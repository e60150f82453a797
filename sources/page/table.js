// A table that sorts by any column, and shows one page of rows at a time.
"use strict";

const TABLE_ROWS = 15;

const numbers = (title, key, spell, falling = false) => ({ title, key, falling, show: (_, value) => spell(value) });
const words = (title, key, show) => ({ title, key, show, words: true });

// A column is {title, key(item)}, and may have show(item), `words` to align left, and `falling` to
// sort from the largest down at the first click.
class SortedTable {
  constructor(columns, sortTitle, onChoose) {
    Object.assign(this, { columns, onChoose });
    this.sortBy(columns.find((column) => column.title === sortTitle));
  }

  sortBy(column) {
    this.falling = column === this.column ? !this.falling : Boolean(column.falling);
    this.column = column;
  }

  // Rows with no value in the column go last either way.
  sorted(items) {
    const sign = this.falling ? -1 : 1;
    return items.map((item) => [this.column.key(item), item])
      .sort(([a], [b]) => (a === undefined) - (b === undefined) || sign * ((a > b) - (a < b)))
      .map(([, item]) => item);
  }

  heading(column, items) {
    const order = column !== this.column ? null : this.falling ? "descending" : "ascending";
    const onclick = () => {
      this.sortBy(column);
      this.show(items);
    };
    return el(column.words ? "th.words" : "th", { "aria-sort": order }, el("button", column.title, { onclick }));
  }

  row(item) {
    const cell = (column) => {
      const key = column.key(item);
      const content = key === undefined ? "" : column.show ? column.show(item, key) : key;
      return el(column.words ? "td.words" : "td", content, { title: content === key ? key : null });
    };
    return el("tr", this.columns.map(cell), {
      tabindex: 0,
      onclick: () => this.onChoose(item),
      onkeydown: (event) => { if (event.key === "Enter") this.onChoose(item); },
    });
  }

  show(items) {
    paged(byId("table-pager"), this.sorted(items), TABLE_ROWS, (page) => byId("table").replaceChildren(
      el("thead", el("tr", this.columns.map((column) => this.heading(column, items)))),
      el("tbody", page.map((item) => this.row(item)))));
  }
}
