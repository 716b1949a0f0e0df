// The dendrogram and the scatter plot.

const WIDTH = 480, HEIGHT = 200, LEFT = 52, MARGIN = 20, MOST_LABELS = 32;

const short = (value) => {
  const rounded = Number(value.toPrecision(3));
  return String(rounded).length > 7 ? rounded.toExponential(1) : String(rounded);
};

function scale(values, from, to) {
  // Halves, so that the span of two huge values does not overflow.
  const low = Math.min(...values), high = Math.max(...values), span = high / 2 - low / 2;
  const place = (value) => from + (to - from) * (span ? (value / 2 - low / 2) / span : 0.5);
  return Object.assign(place, { low, high });
}

// Each pair with its lowest sample first, so that two trees are drawn alike as far as they agree.
function lowestFirst(children, n) {
  const lowest = Array.from({ length: n }, (_, leaf) => leaf);
  return children.map(([a, b]) => {
    lowest.push(Math.min(lowest[a], lowest[b]));
    return lowest[a] < lowest[b] ? [a, b] : [b, a];
  });
}

function leavesUnder(node, children, n) {
  const leaves = [];
  for (const stack = [node]; stack.length; ) {
    const next = stack.pop();
    if (next < n) leaves.push(next);
    else stack.push(children[next - n][1], children[next - n][0]);
  }
  return leaves;
}

const marker = (side, x, y, radius) =>
  side === "expected"
    ? svg("circle", { class: side, cx: x, cy: y, r: radius })
    : svg("rect", { class: side, x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

const rule = (y, value) => [
  svg("path", { class: "rule", d: `M${LEFT} ${y}H${WIDTH}` }),
  svg("text", { class: "tick", x: LEFT - 6, y: y + 4 }, short(value)),
];

const figure = (label, height, ...parts) =>
  svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label }, parts);

// An early stop leaves several roots. `heights` spans both trees, so that they share a scale.
function dendrogram(children, distances, n, heights, row, side) {
  const used = new Set(children.flat());
  const nodes = Array.from({ length: n + children.length }, (_, node) => node);
  const order = nodes.filter((node) => !used.has(node)).flatMap((root) => leavesUnder(root, children, n));
  const up = scale([0, ...heights], HEIGHT - MARGIN, MARGIN);
  const x = [], y = [];
  order.forEach((leaf, place) => {
    x[leaf] = LEFT + ((place + 0.5) * (WIDTH - LEFT)) / n;
    y[leaf] = up(0);
  });
  const brackets = children.map(([a, b], k) => {
    x[n + k] = (x[a] + x[b]) / 2;
    y[n + k] = up(distances[k]);
    return `M${x[a]} ${y[a]}V${y[n + k]}H${x[b]}V${y[b]}`;
  });
  const marked = row !== null && row < children.length;
  const joined = new Set(marked ? leavesUnder(n + row, children, n) : []);
  const named = order.filter((leaf) => n <= MOST_LABELS || (joined.size <= 2 && joined.has(leaf)));
  const label = (leaf, place) => {
    const apart = n > MOST_LABELS ? (place ? 8 : -8) : 0;
    return svg("text", { x: x[leaf] + apart, y: HEIGHT - 3, class: joined.has(leaf) ? side : "" }, leaf);
  };
  return figure(
    `Dendrogram of ${counted(n, "sample")}${marked ? `, with merge ${row} marked` : ""}`,
    HEIGHT,
    [...new Set([up.low, up.low / 2 + up.high / 2, up.high])].map((value) => rule(up(value), value)),
    svg("path", { d: brackets.join("") }),
    // Merges at one height lie on one line, where only a dot shows each.
    n <= 2 * MOST_LABELS && children.map((_, k) => svg("circle", { class: "point", cx: x[n + k], cy: y[n + k], r: 2 })),
    marked && [svg("path", { class: side, d: brackets[row] }), marker(side, x[n + row], y[n + row], 5)],
    named.map(label),
  );
}

// The first two features. `taken` holds, by side, the samples of its departing merge.
function scatter(samples, taken) {
  const flat = samples[0].length === 1, height = flat ? 80 : HEIGHT;
  const across = scale(samples.map((point) => point[0]), LEFT + MARGIN, WIDTH - 2 * MARGIN);
  const up = scale(samples.map((point) => point[1] ?? 0), height - 2 * MARGIN, MARGIN + 8);
  const spots = Map.groupBy(samples.keys(), (i) => String(samples[i].slice(0, 2)));
  const dots = [...spots.values()].map((members) => {
    const x = across(samples[members[0]][0]), y = up(samples[members[0]][1] ?? 0);
    const sides = Object.keys(taken).filter((side) => members.some((i) => taken[side].includes(i)));
    const name = members.slice(0, 3).join(",") + (members.length > 3 ? "…" : "");
    return [
      svg("circle", { class: "point", cx: x, cy: y, r: 3 }),
      sides.map((side) => marker(side, x, y, side === "expected" ? 6 : 9)),
      spots.size <= MOST_LABELS / 2 && svg("text", { x, y: y - 13 }, name),
    ];
  });
  return figure(
    `Scatter plot of ${counted(samples.length, "sample")}`,
    height,
    flat
      ? svg("path", { class: "rule", d: `M${LEFT} ${up(0)}H${WIDTH}` })
      : [...new Set([up.low, up.high])].map((value) => rule(up(value), value)),
    [...new Set([across.low, across.high])].map((value) =>
      svg("text", { x: across(value), y: height - 12 }, short(value))),
    dots,
  );
}

