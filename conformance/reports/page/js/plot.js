// Axes, lines and markers.

const WIDTH = 340, HEIGHT = 230, CHARACTER = 7;

// Labels for these values, with as few digits as tell them apart.
function ticks(values) {
  const longest = (labels) => Math.max(6, ...labels.map((label) => label.length));
  const written = (digits) => {
    const rounded = values.map((value) => Number(value.toPrecision(digits)));
    const plain = rounded.map(String), short = rounded.map((value) => (value ? value.toExponential() : "0"));
    return longest(short) < longest(plain) ? short : plain;
  };
  const span = Math.max(...values) - Math.min(...values);
  const fits = (labels) => labels.every((label, i) => !span || Math.abs(label - values[i]) <= span / 50);
  return range(15).map((more) => written(3 + more)).find(fits) ?? values.map(String);
}

function extent(values) {
  const finite = values.filter(Number.isFinite);
  return finite.length ? [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))] : [0, 0];
}

// Halves, so that the span of two huge values does not overflow. What is no number goes to an end.
const scale = ([low, high], from, to) => (value) => {
  const share = high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
  return from + (to - from) * (Number.isFinite(share) && Number.isFinite(value) ? share : Number(value > 0));
};

const text = (x, y, content, style = "") => svg("text", { x, y, class: style }, String(content));

const line = (places, style) => svg("path", { class: style, d: `M${places.join("L")}` });

const marker = (side, x, y, radius = side === "expected" ? 3.5 : 6) =>
  side === "expected"
    ? svg("circle", { class: side, cx: x, cy: y, r: radius })
    : svg("rect", { class: side, x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

const figure = (label, height, ...parts) =>
  svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label }, parts);

const legend = (shown) => note(`○ ${shown.names.expected}, □ ${shown.names.answer}`);

// What markers cannot show: a gap too small to see, or a value that has no place on an axis.
function gapNote(expected, answer) {
  const [, widest] = extent(expected.map((value, i) => Math.abs(value - answer[i])));
  const odd = [...new Set([...expected, ...answer].filter((value) => !Number.isFinite(value)))];
  return note(widest > 0 && `They are up to ${Number(widest.toPrecision(3))} apart. `,
    odd.length > 0 && `Drawn at an end of the axis: ${odd.join(", ")}.`);
}

// Axes that span `xs` and `ys`. With `equal`, a unit is as long on both, so that circles are round.
function plot(xs, ys, { equal = false, across = "", up = "" } = {}) {
  const [wide, tall] = [xs, ys].map(extent), [xEnds, yEnds] = [wide, tall].map((ends) => [...new Set(ends)]);
  const yLabels = ticks(yEnds), left = 8 + CHARACTER * Math.max(...yLabels.map((label) => label.length));
  let width = WIDTH - left - 36, height = HEIGHT - 64;
  const spans = [wide, tall].map(([low, high]) => high / 2 - low / 2);
  const unit = Math.min(width / spans[0], height / spans[1]);
  if (equal && Number.isFinite(unit)) [width, height] = spans.map((span) => span * unit);
  const start = (left + WIDTH - width) / 2, bottom = 28 + height;
  const x = scale(wide, start, start + width), y = scale(tall, bottom, 28);
  // An end has a label only if it has room for one.
  const xLabels = ticks(xEnds), crowded = width + 28 < CHARACTER * xLabels.join(" ").length;
  const axes = [
    svg("rect", { class: "rule", x: start - 14, y: 10, width: width + 28, height: height + 32, rx: 4 }),
    yEnds.map((value, i) => ys.some(Boolean) && (!i || height > 12) && text(start - 19, y(value) + 4, yLabels[i], "end")),
    xEnds.length === 1 || crowded
      ? text(start + width / 2, bottom + 28, xLabels.join(" to "))
      : [text(start - 4, bottom + 28, xLabels[0], "start"), text(start + width + 4, bottom + 28, xLabels[1], "end")],
    across && text(WIDTH / 2, bottom + 44, up ? `${up} against ${across}` : across),
  ];
  const at = ([a, b = 0]) => [x(a), y(b)];
  return { x, y, at, draw: (label, ...parts) => figure(label, bottom + (across ? 50 : 34), axes, parts) };
}

// Two lists of numbers by position, with a stroke between each two that differ.
function pairedValues(shown, expected, answer, across) {
  const lists = { expected, answer }, places = range(Math.max(expected.length, answer.length));
  const { at, draw } = plot(places, [...expected, ...answer], { across });
  const small = places.length > 30 ? 0.5 : 1;
  return html("div", {},
    draw(`Both answers by ${across}`,
      places.filter((i) => i in expected && i in answer && shown.differs(expected[i], answer[i]))
        .map((i) => line([at([i, expected[i]]), at([i, answer[i]])], "guide")),
      Object.entries(lists).map(([side, values]) =>
        values.map((value, i) => marker(side, ...at([i, value]), small * (side === "answer" ? 6 : 3))))),
    legend(shown), gapNote(expected, answer));
}

