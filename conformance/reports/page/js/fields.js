// The picture for any operation: the values that differ, field by field.

const MOST_VALUES = 8, MOST_ROWS = 12, MOST_COLUMNS = 8;

const written = (value) => (value === undefined ? "absent" : typeof value === "number" ? String(value) : JSON.stringify(value));

// Each place at which two values differ, as [place, expected, answer].
function* mismatches(shown, expected, answer, place) {
  if ([expected, answer].every((value) => value && typeof value === "object")) {
    for (const key of Object.keys({ ...expected, ...answer })) {
      yield* mismatches(shown, expected[key], answer[key], `${place}[${key}]`);
    }
  } else if (shown.differs(expected, answer)) yield [place, expected, answer];
}

const fieldDiffers = (shown, name) => !mismatches(shown, shown.expected[name], shown.answer[name], name).next().done;

function table(head, rows) {
  const cell = (value) => (value instanceof Node ? value : html("td", {}, value));
  return html("table", { class: "values" },
    html("thead", {}, html("tr", {}, head.map((title) => html("th", { scope: "col" }, title)))),
    html("tbody", {}, rows.map(([first, ...rest]) => html("tr", {}, html("th", { scope: "row" }, first), rest.map(cell)))));
}

function differingValues(shown) {
  const fields = Object.keys(shown.expected).filter((name) => name in shown.answer)
    .map((name) => [...mismatches(shown, shown.expected[name], shown.answer[name], name)]).filter((found) => found.length);
  const each = Math.ceil(MOST_VALUES / fields.length), all = fields.flat().length, some = fields.flatMap((found) => found.slice(0, each));
  return all > 0 && headed(`${counted(all, "value")} ${all > 1 ? "differ" : "differs"}${all > some.length ? ` (${some.length} shown)` : ""}`,
    table(["", shown.names.expected, shown.names.answer],
      some.map(([place, expected, answer]) => [place, written(expected), html("td", { class: "differs" }, written(answer))])));
}

// A matrix around its first cell that differs from `other`, with each such cell marked.
function matrix(shown, rows, other = rows, labels = []) {
  const differs = (i, j) => shown.differs(rows[i][j], other[i]?.[j]) && shown.differs(other[i]?.[j], rows[i][j]);
  const row = rows.findIndex((values, i) => values.some((_, j) => differs(i, j)));
  const column = row < 0 ? 0 : rows[row].findIndex((_, j) => differs(row, j));
  const around = (first, count, most) => range(count).slice(Math.max(0, Math.min(first - 1, count - most))).slice(0, most);
  const down = around(row, rows.length, MOST_ROWS), along = around(column, rows[0]?.length ?? 0, MOST_COLUMNS);
  const brief = (value) => (Number.isFinite(value) && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value);
  return [
    table(["", ...along.map((j) => written(labels[j] ?? j))], down.map((i) => [written(labels[i] ?? i),
      ...along.map((j) => html("td", { class: differs(i, j) ? "differs" : "" }, written(brief(rows[i][j]))))])),
    down.length * along.length < rows.flat().length && note(`Part of ${counted(rows.length, "row")} of ${rows[0].length}.`),
  ];
}

// A score, or a list of them, on one axis that includes 0.
function valueLine(shown, name = "value") {
  const [expected, answer] = [shown.expected[name], shown.answer[name]].map((value) => [value].flat());
  if (expected.length > 1 || answer.length > 1) return pairedValues(shown, expected, answer, `position in ${name}`);
  const { at, draw } = plot([0, ...expected, ...answer], [0], { equal: true, across: name });
  return html("div", {},
    draw(`Both answers for ${name}`, marker("expected", ...at(expected)), marker("answer", ...at(answer))), legend(shown), gapNote(expected, answer));
}

// The first field that differs: numbers on an axis, or rows of them as two tables.
function anyPicture(shown) {
  const name = Object.keys(shown.expected).find((field) => field in shown.answer && fieldDiffers(shown, field));
  const both = [shown.expected[name], shown.answer[name]], numbers = (value) => [value].flat().every((one) => typeof one === "number");
  if (both.every(numbers)) return { parts: headed(name, valueLine(shown, name)) };
  const isMatrix = both.every((value) => Array.isArray(value) && value.every((row) => Array.isArray(row) && numbers(row)));
  return { parts: isMatrix && [sides(shown, (answer, _, other) => matrix(shown, answer[name], other[name])), note(`The field ${name}.`)] };
}

function fieldList(fields) {
  const entries = Object.entries(fields);
  if (!entries.length) return note("No answer.");
  return html("dl", { class: "fields" },
    entries.map(([name, text]) => [html("dt", {}, name), html("dd", {}, html("code", {}, text))]));
}

