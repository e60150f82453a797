// The pages' data comes as lists, to keep it small. These give the values their names.
"use strict";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const bytesOf = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

function named(names, values, object = {}, from = 0) {
  names.forEach((name, i) => { object[name] = values[from + i]; });
  return object;
}
