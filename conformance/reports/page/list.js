// The filterable list of differences, and the buttons that lead to it.

const PAGE = 25;
const CHOICES = ["run", "suite", "linkage", "grade", "status"];
const STATUS = {
  fails: "It fails.",
  undecided: "It neither passes nor fails.",
  accepted: "The run's level accepts it.",
  recorded: "The fixtures record this answer.",
  fused: "It is put down to this build's fused arithmetic.",
};

const index = await unpack("index");
const form = byId("filters");
const differences = index.lines.map(([run, size, ...numbers], position) => {
  const [id, suite, linkage, grade, status, reason, command] = numbers.map((number) => index.texts[number]);
  return { run: String(run), size, position, id, suite, linkage, grade, status, reason, command };
});
differences.sort((a, b) => (b.status === "fails") - (a.status === "fails"));
let matches = [];

function item(difference) {
  const { id, size, suite, grade, status, reason, position } = difference;
  const run = index.runs[difference.run];
  const button = html("button", {},
    html("code", {}, id),
    html("span", {}, run.label),
    html("span", {}, `${grade} `, html("span", { class: `tag ${status}` }, status)),
    html("span", { class: "note" }, reason));
  button.addEventListener("click", () => openCase({
    id,
    summary: `${run.label} is graded ${grade}: ${reason}. ${STATUS[status]} Suite ${suite}, ${counted(size, "sample")}.`,
    names: { expected: "golden", answer: run.label },
    command: difference.command || run.command.replace(index.slot, () => id),
    pick: (all) => all.cases[position],
  }));
  return html("li", {}, button);
}

function showMore() {
  const shown = byId("list").children.length;
  const items = matches.slice(shown, shown + Math.max(PAGE, shown)).map(item);
  byId("list").append(...items);
  byId("more").hidden = shown + items.length >= matches.length;
  return items;
}

function applyFilters() {
  const chosen = CHOICES.map((name) => [name, form.elements[name].value]).filter(([, value]) => value);
  const text = form.elements.text.value.trim().toLowerCase();
  matches = differences.filter((difference) =>
    chosen.every(([name, value]) => difference[name] === value) &&
    `${difference.id} ${difference.reason}`.toLowerCase().includes(text));
  byId("count").textContent = `${matches.length.toLocaleString("en")} of ${counted(differences.length, "difference")}`;
  byId("list").replaceChildren();
  showMore();
}

for (const name of CHOICES) {
  const values = [...new Set(differences.map((difference) => difference[name]))].filter(Boolean);
  values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  form.elements[name].append(
    ...values.map((value) => new Option(name === "run" ? index.runs[value].label : value, value)));
}
form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => setTimeout(applyFilters));
byId("more").addEventListener("click", () => showMore()[0].firstChild.focus());

for (const button of document.querySelectorAll("button[data-run]")) {
  button.addEventListener("click", () => {
    for (const name of [...CHOICES, "text"]) form.elements[name].value = button.dataset[name] ?? "";
    applyFilters();
    byId("differences").scrollIntoView();
    byId("differences").querySelector("h2").focus();
  });
}
applyFilters();
