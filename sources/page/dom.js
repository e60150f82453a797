// Builds elements. Strings only ever become text nodes or attribute values, never markup.
"use strict";

const byId = (id) => document.getElementById(id);

// el("td.words", {title}, "text", child). Properties named on… are event handlers.
function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const part of parts.flat()) {
    if (part === null || part === undefined || part === false) continue;
    if (part instanceof Node || typeof part !== "object") {
      element.append(part);
      continue;
    }
    for (const [name, value] of Object.entries(part)) {
      if (name.startsWith("on")) element[name] = value;
      else if (value !== null) element.setAttribute(name, value);
    }
  }
  return element;
}

// Hands `show` one page of the items at a time, with buttons to turn the pages.
function paged(controls, items, size, show, first = 0) {
  const end = Math.min(first + size, items.length);
  const turn = (label, name, to) => el("button.chip", label, {
    "aria-label": name,
    disabled: to < 0 || to >= items.length ? "" : null,
    onclick: () => paged(controls, items, size, show, to),
  });
  controls.replaceChildren(
    items.length ? `${count(first + 1)}–${count(end)} of ${count(items.length)}` : "none",
    turn("‹", "Previous page", first - size),
    turn("›", "Next page", first + size));
  show(items.slice(first, end));
}
