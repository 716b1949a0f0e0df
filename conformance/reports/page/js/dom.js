// Building elements. Every string goes in as a text node, so none can become markup.

const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

async function unpack(id) {
  const packed = atob(byId(id).textContent);
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const range = (count) => Array.from({ length: count }, (_, i) => i);

const note = (...text) => html("p", { class: "note" }, text);

const headed = (title, ...content) => html("div", {}, html("h3", {}, title), content);

const pair = (...panels) => html("div", { class: "pair" }, panels);

// A panel for each of the two answers. `draw` takes the answer, its side, and the other answer.
const sides = (shown, draw) => pair(Object.keys(shown.names).map((side) =>
  headed(shown.names[side], draw(shown[side], side, shown[side === "answer" ? "expected" : "answer"]))));

// By family, its function from a case to { sentence, parts }.
const PICTURES = new Map();

