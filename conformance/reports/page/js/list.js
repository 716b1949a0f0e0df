// The filterable list of differences.

const PAGE = 25;
const CHOICES = ["suite", "group", "input", "grade", "check", "status"];
const form = byId("filters");
const kinds = new Map();

const [positions = [], sizes, ids, reasons, kindNumbers] = listing.columns;
const differences = [];
positions.forEach((position, i) => {
  if (!kinds.has(kindNumbers[i])) kinds.set(kindNumbers[i], JSON.parse(listing.texts[kindNumbers[i]]));
  const kind = kinds.get(kindNumbers[i]);
  differences[position] = {
    ...kind, position, run: listing.runs[kind.run], size: sizes[i], id: listing.texts[ids[i]], reason: listing.texts[reasons[i]],
  };
});
let matches = [], listState = {};

function gradeTag({ grade, status }) {
  const tone = { fails: ["close", "equivalent", "valid"].includes(grade) ? "legal" : "fails", accepted: "legal" }[status] ?? "known";
  return [html("span", { class: `tag ${tone}` }, grade), status !== grade && html("span", { class: "note" }, ` ${status}`)];
}

function item(difference) {
  const { id, run, reason, mistake, input } = difference;
  const where = [listState.runs && run.label, input === "bad" && "bad input"].filter(Boolean).join(" · ");
  return html("li", {}, html("a", { href: addressOf({ ...listState, run: run.key, case: id }) },
    html("span", {}, html("code", {}, id), where && html("span", { class: "note" }, where)),
    html("span", {}, gradeTag(difference)),
    html("span", { class: "note" }, mistake && html("strong", {}, mistake), reason)));
}

function showMore() {
  const shown = byId("list").children.length;
  const items = matches.slice(shown, shown + Math.max(PAGE, shown)).map(item);
  byId("list").append(...items);
  byId("more").hidden = shown + items.length >= matches.length;
  const passage = matches.slice(0, shown + items.length).map(({ status, reason }) => `${status} ${reason}`).join(" ");
  byId("meanings").replaceChildren(meanings(passage, ["ulp", "recorded", "fused", "accepted"], listState.suite));
  return items;
}

const valuesOf = (difference, name) => (name === "check" ? difference.checks : [difference[name]]);

// A word that begins a run's name or version means that run, and not the digits of some height.
function searchFor(query) {
  const tests = query.toLowerCase().split(/\s+/).filter(Boolean).map((word) => {
    const starts = (part) => part.startsWith(word) && !(/\d$/.test(word) && /\d/.test(part[word.length] ?? ""));
    const runs = new Set(listing.runs.filter((run) => run.label.toLowerCase().split(" ").some(starts)));
    if (runs.size && /^\d+\.\d/.test(word)) return ({ run }) => runs.has(run);
    if (word in listing.terms && word !== "ulp") return ({ grade, status, id }) => [grade, status].includes(word) || id.split("/").includes(word);
    return (d) => runs.has(d.run) || `${d.id} ${d.suite} ${d.group} ${d.status} ${d.mistake} ${d.reason} ${listing.titles[d.family]}`.toLowerCase().includes(word);
  });
  return (difference) => tests.every((test) => test(difference));
}

function showList(state, run) {
  listState = state;
  const here = differences.filter((d) => (!run || d.run === run) && (!state.family || d.family === state.family));
  for (const name of CHOICES) {
    const values = [...new Set([...here.flatMap((d) => valuesOf(d, name)), state[name]])].filter(Boolean).sort();
    const select = form.elements[name];
    select.replaceChildren(new Option("any", ""), ...values.map((value) => new Option(value, value)));
    select.value = state[name] ?? "";
    select.parentElement.hidden = values.length < 2 && !state[name];
  }
  if (form.elements.q.value !== (state.q ?? "")) form.elements.q.value = state.q ?? "";
  const chosen = CHOICES.filter((name) => state[name]), found = searchFor(state.q ?? "");
  matches = here.filter((d) => chosen.every((name) => valuesOf(d, name).includes(state[name])) && found(d));
  byId("count").textContent = `${matches.length.toLocaleString("en")} of ${counted(here.length, "difference")}`;
  byId("list").replaceChildren();
  showMore();
}

form.addEventListener("input", ({ target }) => {
  // One search is one step back, however many letters it has.
  go({ ...listState, [target.name]: target.value }, { replace: target.name === "q" && Boolean(listState.q) });
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", (event) => {
  event.preventDefault();
  const { runs, run, family } = listState;
  go({ runs, run, family });
});
byId("more").addEventListener("click", () => showMore()[0].firstChild.focus());

