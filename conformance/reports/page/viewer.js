// One case: where two answers part, both trees, the points, and the command.

const MOST_MEMBERS = 10;
let details;

// `pick` takes the unpacked details to this case's. `names` has a title for each side.
async function openCase({ id, summary, names, command, pick }) {
  const all = await (details ??= unpack("details"));
  const entry = pick(all);
  const texts = (fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, number]) => [name, all.texts[number]]));
  const stderr = entry && all.texts[entry.stderr];
  byId("viewer-title").textContent = id;
  byId("viewer-body").replaceChildren(
    html("div", {},
      html("p", {}, summary),
      entry?.request
        ? evidence(texts(entry.request), { expected: texts(entry.expected), answer: texts(entry.answer) },
            JSON.parse(all.texts[entry.departure]), names)
        : html("p", { class: "note" }, entry
            ? "The results hold no data for this case: it is unsupported, or too large."
            : "This case's data was left out to keep the page small. The results file has it."),
      stderr && [html("h3", {}, "Standard error"), html("pre", {}, stderr)],
      html("h3", {}, "Reproduce"),
      html("pre", { id: "command" }, command),
    ),
  );
  byId("viewer").showModal();
  byId("viewer").scrollTop = 0;
}

function evidence(request, sides, departure, names) {
  const order = Object.keys(names);
  const pair = (content) =>
    html("div", { class: "pair" },
      order.map((side) => html("div", {}, html("h3", {}, names[side]), content(side))));
  const answers = pair((side) => fieldList(sides[side]));
  const input = [html("h3", {}, "Input"), fieldList(request)];
  if (!departure) return [answers, input];

  const [kind, row, candidates, tied] = departure;
  const samples = JSON.parse(request.samples), n = samples.length;
  const trees = Object.fromEntries(order.map((side) => [side, {
    children: JSON.parse(sides[side].children),
    distances: JSON.parse(sides[side].distances),
  }]));
  const members = (node, side) => leavesUnder(node, trees[side].children, n).sort((a, b) => a - b);
  const cluster = (node) => {
    const all = members(node, "expected");
    return `{${all.slice(0, MOST_MEMBERS).join(", ")}${all.length > MOST_MEMBERS ? ", …" : ""}}`;
  };
  const merge = (side) => trees[side].children[row];
  const both = (say) => order.map((side) => `${names[side]} ${say(side)}`).join("; ");
  const sentence = {
    merge: () => `Merge ${row} is the first to depart: ${both((s) => `joins ${merge(s).map(cluster).join(" and ")}`)}.`,
    "pair order": () => `The same tree, but merge ${row} is written in another order: ${both((s) => `has [${merge(s)}]`)}.`,
    height: () => `The same tree, but merge ${row} has another height: ${both((s) => `has ${trees[s].distances[row]}`)}.`,
    "row count": () => `The same merges, but one stops sooner: ${both((s) => `makes ${trees[s].children.length}`)}.`,
    labels: () => `The same tree, but other labels: ${both((s) => `has ${sides[s].labels}`)}.`,
  }[kind]();
  const heights = order.flatMap((side) => trees[side].distances);
  const taken = Object.fromEntries(order.filter(merge).map((side) => [side, members(n + row, side)]));
  const takers = (a, b) =>
    order.filter((side) => merge(side).includes(a) && merge(side).includes(b)).map((side) => names[side]);
  const features = samples[0].length;
  return [
    html("p", { class: "departure" }, sentence),
    pair((side) => {
      const { children, distances } = trees[side];
      return dendrogram(kind === "merge" ? lowestFirst(children, n) : children, distances, n, heights, row, side);
    }),
    html("div", { class: "pair" },
      request.metric !== '"precomputed"' && html("div", {},
        html("h3", {}, features > 2 ? `Points, by the first 2 of ${features} features` : "Points"),
        scatter(samples, taken),
        row !== null && html("p", { class: "note" },
          `In merge ${row}: ○ ${names.expected}, □ ${names.answer}`)),
      html("div", {},
        tied > 0 && candidateTable(candidates, tied, cluster, takers),
        input)),
    html("details", {}, html("summary", {}, "Both answers in full"), answers),
  ];
}

function candidateTable(candidates, tied, cluster, takers) {
  const cells = (tag, texts) => html("tr", {}, texts.map((text) => html(tag, {}, text)));
  const shown = tied > candidates.length ? ` (${candidates.length} shown)` : "";
  return [
    html("h3", {}, tied > 1 ? `${tied} pairs tied for nearest${shown}` : "No tie: one pair is nearest"),
    html("table", { class: "plain", id: "candidates" },
      html("thead", {}, cells("th", ["clusters", "distance", "taken by"])),
      html("tbody", {}, candidates.map(([a, b, distance]) =>
        cells("td", [`${cluster(a)} ${cluster(b)}`, Number(distance?.toPrecision(9)), takers(a, b).join(", ")])))),
  ];
}

function fieldList(fields) {
  const entries = Object.entries(fields);
  if (!entries.length) return html("p", { class: "note" }, "Nothing to show.");
  return html("dl", { class: "fields" },
    entries.map(([name, text]) => [html("dt", {}, name), html("dd", {}, html("code", {}, text))]));
}

byId("viewer").addEventListener("click", ({ target, currentTarget }) => {
  if (target === currentTarget) currentTarget.close();
});

for (const button of document.querySelectorAll("[data-witness]")) {
  const { witness, id, size, before, after, command } = button.dataset;
  button.addEventListener("click", () => openCase({
    id,
    summary: `The smallest witness, with ${counted(Number(size), "sample")}.`,
    names: { answer: `scikit-learn ${before}`, expected: `scikit-learn ${after}` },
    command,
    pick: (all) => all.witnesses[witness],
  }));
}

