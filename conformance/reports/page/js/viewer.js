// One case: what earned its grade, its picture, both answers, and the command.

const NOT_FINITE = new Set(["NaN", "Infinity", "-Infinity"]);
const viewer = byId("viewer");
let details;

async function detailAt(position) {
  const { texts, entries } = await (details ??= unpack("details").then((items) => ({
    texts: items.filter((item) => typeof item === "string"),
    entries: items.filter((item) => typeof item === "number"),
  })));
  if (position >= entries.length) return null;
  const { stderr, drawing, ...messages } = JSON.parse(texts[entries[position]]);
  const fields = (number) => mapValues(JSON.parse(texts[number]), (value) => texts[value]);
  return { stderr, drawing: JSON.parse(texts[drawing] ?? null), ...mapValues(messages, fields) };
}

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

function caseSubject(difference) {
  const { id, run, size, suite, grade, status, reason, mistake, position } = difference;
  return {
    id, size, suite, grade, reason,
    tags: [`${run.label}: `, gradeTag(difference)],
    words: `${grade} ${status}`,
    remark: mistake && `The mistake ${mistake} reproduces this answer.`,
    names: { expected: "golden", answer: run.label },
    command: difference.command.replace(listing.slot, () => id),
    position: listing.changes.length + position,
  };
}

function changeSubject(position) {
  const { before, after, effects, tolerated, ...change } = listing.changes[position];
  return {
    ...change, position,
    grade: tolerated ? "close" : "",
    tags: `From scikit-learn ${before} to ${after}`,
    reason: `the smallest example of this change: ${effects}`,
    names: { answer: `scikit-learn ${before}`, expected: `scikit-learn ${after}` },
  };
}

// `subject` is null where the address names a case that is not listed.
async function openCase(subject, title) {
  const address = location.hash, detail = subject && (await detailAt(subject.position));
  if (address !== location.hash) return;
  byId("viewer-title").textContent = subject?.id ?? title;
  byId("command").textContent = subject?.command ?? "";
  byId("copy").textContent = "Copy";
  byId("command").hidden = byId("copy").hidden = !subject;
  byId("viewer-body").replaceChildren(subject
    ? caseBody(subject, detail)
    : html("p", {}, "This report lists no such difference. The run's newest answer matches, or the case was not run or not listed."));
  if (!viewer.open) viewer.showModal();
  viewer.scrollTop = 0;
}

function caseBody(subject, detail) {
  const { size, suite, reason, names } = subject;
  const tooLarge = size > listing.largest, hasData = detail?.request && !tooLarge;
  const { sentence, parts, values } = (hasData && detail.drawing && drawn(subject, detail)) || {};
  const answers = detail?.request && sides({ ...detail, names }, fieldList);
  const missing = tooLarge
    ? `This case is too large to show: it has ${counted(size, "sample")}, and results keep the data of up to ${listing.largest}. The command runs it.`
    : detail ? "The results hold no data for this case." : "This case's data was left out to keep the page under 5 MB. The results file has it, and the command runs it.";
  const body = html("div", {},
    html("p", {}, subject.tags, html("span", { class: "note" }, ` · suite ${suite} · ${counted(size, "sample")}`)),
    html("p", { class: "departure" }, sentence ?? `${reason.replace(/^[a-z]+ (?!is |has )/, (word) => word[0].toUpperCase() + word.slice(1))}`),
    sentence && subject.words && note(`Graded ${subject.grade}: ${reason}.`),
    subject.remark && html("p", {}, subject.remark),
    !hasData && html("p", { class: "warning" }, missing),
    html("div", { id: "picture" }, parts),
    !detail?.drawing && answers,
    detail?.request && pair(values, headed("Input", fieldList(detail.request))),
    detail?.drawing && html("details", {}, html("summary", {}, "Both answers in full"), answers),
    detail?.stderr && headed("Standard error", html("pre", {}, detail.stderr)));
  body.querySelector("#picture").before(meanings(`${subject.words} ${reason} ${sentence}`, Object.keys(listing.terms), suite));
  return body;
}

function drawn({ names, grade, reason }, { drawing: { family, tolerance, departure }, request, expected, answer }) {
  const parsed = (fields) => mapValues(fields, (json) => JSON.parse(json, (_, value) => (NOT_FINITE.has(value) ? Number(value) : value)));
  const slack = (value) => (grade === "close" || !Number.isFinite(value) ? 0 : tolerance.absolute + tolerance.relative * Math.abs(value));
  const differs = (wanted, got) => !(wanted === got || Object.is(wanted, got) || (typeof got === "number" && Math.abs(wanted - got) <= slack(wanted)));
  const shown = { ...mapValues({ request, expected, answer }, parsed), names, grade, reason, departure, differs };
  const values = differingValues(shown);
  try {
    return { ...(PICTURES.get(family)?.(shown) ?? anyPicture(shown)), values };
  } catch {
    // A wrong answer can have any shape, such as too few labels.
    return { parts: html("p", { class: "note undrawn" }, "This answer has a shape that cannot be drawn."), values };
  }
}

function closeCase() {
  const { case: id, change, run, ...rest } = readAddress();
  if (id || change) go(rest.runs || change ? rest : { run, ...rest });
}

byId("copy").addEventListener("click", async ({ currentTarget: button }) => {
  getSelection().selectAllChildren(byId("command"));
  // A page that is served without TLS has no clipboard, and there the command stays selected.
  const copied = await navigator.clipboard?.writeText(byId("command").textContent).then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Selected";
});

// Only a whole, single click closes it: not the end of a drag, nor the second half of a double click.
let pressed = null;
viewer.addEventListener("mousedown", ({ target, detail, clientX: x, clientY: y }) => {
  const box = viewer.getBoundingClientRect(), outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
  pressed = detail === 1 && outside ? target : null;
});
viewer.addEventListener("click", ({ target, detail }) => {
  if (target === pressed || (target === byId("close") && detail < 2)) closeCase();
});
viewer.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeCase();
});

