// All that the reader has chosen is in the address, so that it can be shared, reloaded and gone back to.

function readAddress() {
  const decoded = (part) => {
    try {
      return decodeURIComponent(part);
    } catch {
      return part;
    }
  };
  const fields = location.hash.slice(1).split("&").map((field) => field.match(/^(\w+)=(.*)$/)).filter(Boolean);
  return Object.fromEntries(fields.map(([, name, value]) => [name, decoded(value)]));
}

const addressOf = (state) =>
  `#${Object.entries(state).filter(([, value]) => value).map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}`;

function go(state, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(state));
  render();
}

const listing = await unpack("listing");
const suiteHolds = new Map(listing.suites);

// A run is named by its row's label, or else by its --name.
const runsNamed = (name) => ["key", "name"].flatMap((field) => listing.runs.filter((run) => run[field] === name));

// What the words in `passage` mean, where they are the project's own.
function meanings(passage, words, suite) {
  const found = words.filter((word) => new RegExp(`\\b${word}s?\\b`).test(passage)).map((word) => [word, listing.terms[word]]);
  if (suiteHolds.has(suite)) found.push([`suite ${suite}`, suiteHolds.get(suite)]);
  return html("dl", { class: "terms" }, found.map(([word, means]) => html("div", {}, html("dt", {}, word), " ", html("dd", {}, means))));
}

