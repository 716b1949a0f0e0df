// Both dendrograms with their cuts, the points, and the pairs that were nearest.

const MOST_LEAVES = 40, LEAF = 14, MOST_MEMBERS = 10;

// With the samples under each node, in the order in which they are drawn.
function treeOf({ children, distances, labels, n_clusters }, n, asWritten) {
  const members = range(n).map((leaf) => [leaf]);
  const pairs = children.map(([a, b]) => {
    // The lowest sample first, so that two trees are drawn alike as far as they agree.
    const ordered = asWritten || Math.min(...members[a]) < Math.min(...members[b]) ? [a, b] : [b, a];
    members.push(ordered.flatMap((node) => members[node]));
    return ordered;
  });
  const names = members.slice(n).map((samples) => String(samples.toSorted((a, b) => a - b)));
  return { children, pairs, distances, labels, count: n_clusters, members, names };
}

// Heights grow to the right. `heights` spans both trees, so that they share a scale.
function dendrogram(tree, n, heights, row, side, moved) {
  const { pairs, distances, members, labels, count } = tree, used = new Set(pairs.flat());
  const order = members.flatMap((samples, node) => (used.has(node) ? [] : samples));
  const roomy = n <= MOST_LEAVES, step = roomy ? Math.max(LEAF, 110 / n) : 400 / n, bottom = 18 + step * n;
  const ends = extent([0, ...heights]), out = scale(ends, 44, WIDTH - 12), x = [], y = [];
  order.forEach((leaf, place) => ([x[leaf], y[leaf]] = [44, 18 + (place + 0.5) * step]));
  const brackets = pairs.map(([a, b], k) => {
    [x[n + k], y[n + k]] = [out(distances[k]), (y[a] + y[b]) / 2];
    return `M${x[a]} ${y[a]}H${x[n + k]}V${y[b]}H${x[b]}`;
  });
  const marked = row in pairs, joined = marked && members[n + row].length <= 2 ? members[n + row] : [];
  // The cut undoes the highest merges, so it passes between those and the rest.
  const sorted = distances.toSorted((a, b) => a - b).map(out), kept = Math.min(n - count, sorted.length);
  const cut = ((sorted[kept - 1] ?? 44) + (sorted[kept] ?? WIDTH + 4)) / 2;
  const endLabels = ticks(ends);
  return figure(`Dendrogram of ${counted(n, "sample")}${marked ? `, with merge ${row} marked` : ""}`, bottom + 20,
    line([[44, bottom + 2], [WIDTH - 12, bottom + 2]], "rule"),
    text(out(ends[0]), bottom + 16, endLabels[0], "start"), ends[1] > ends[0] && text(WIDTH - 12, bottom + 16, endLabels[1], "end"),
    svg("path", { d: brackets.join("") }),
    // Merges at one height lie on one line, where only a dot shows each.
    roomy && pairs.map((_, k) => svg("circle", { class: "point", cx: x[n + k], cy: y[n + k], r: 2 })),
    labels && [line([[cut, 15], [cut, bottom]], "guide cut"), text(Math.min(Math.max(cut, 60), WIDTH - 36), 10, `cut into ${count}`)],
    marked && [svg("path", { class: `${side} line`, d: brackets[row] }), marker(side, x[n + row], y[n + row], 4)],
    labels && order.map((leaf) => (roomy ? glyph([35, y[leaf]], labels[leaf])
      : svg("path", { class: "cluster", style: colourOf(labels[leaf]), d: `M32 ${y[leaf]}h8` }))),
    roomy && order.map((leaf) => text(26, y[leaf] + 4, leaf, `end leaf ${joined.includes(leaf) || moved.includes(leaf) ? "marked" : ""}`)));
}

function braces(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  return `{${sorted.slice(0, MOST_MEMBERS).join(", ")}${sorted.length > MOST_MEMBERS ? ", …" : ""}}`;
}

// The rows to mark: an illegal one if the grade names it, or else the first merges that the other tree lacks.
function rowsOf({ departure, grade, reason }, { expected, answer }) {
  const illegal = grade === "wrong" && reason.match(/^row (\d+)/)?.[1];
  if (departure.kind === "row order") return { expected: departure.row, answer: answer.names.indexOf(expected.names[departure.row]) };
  if (departure.kind !== "merge") return { expected: departure.row, answer: departure.other_row };
  if (illegal) return { expected: expected.names.indexOf(answer.names[illegal]), answer: Number(illegal) };
  if (grade === "wrong") return {};
  const alone = (one, other) => one.names.findIndex((name) => !other.names.includes(name));
  return { expected: alone(expected, answer), answer: alone(answer, expected) };
}

function nearestPairs({ departure: { candidates, tied, row }, names }, trees) {
  const takers = (a, b) => Object.keys(names).filter((side) => [a, b].every((node) => trees[side].children[row].includes(node)));
  const some = tied > candidates.length ? ` (${candidates.length} shown)` : "";
  return headed(tied > 1 ? `At row ${row}, ${tied} pairs tied for nearest${some}` : `At row ${row}, one pair is nearest`,
    table(["clusters", "distance", "taken by"], candidates.map(([a, b, distance]) => [
      [a, b].map((node) => braces(trees.expected.members[node])).join(" "),
      Number(distance?.toPrecision(9)),
      takers(a, b).map((side) => names[side]).join(", "),
    ])));
}

function picture(shown) {
  const { request, departure, names, grade } = shown, n = request.samples.length;
  if (!departure) return null;
  const { kind } = departure, order = Object.keys(names);
  const trees = Object.fromEntries(order.map((side) => [side, treeOf(shown[side], n, kind === "pair order")]));
  const rows = rowsOf(shown, trees), both = (say) => order.map((side) => `${names[side]} ${say(trees[side], rows[side])}`).join("; ");
  const made = (tree, row) => tree.members[n + row], subject = () => braces(made(trees.expected, rows.expected));
  const joins = (tree, row) => (row < 0 ? "has no merge of its own" : `joins ${tree.pairs[row].map((node) => braces(tree.members[node])).join(" and ")} in row ${row}`);
  const ofLabels = kind === "cut" || kind === "labels" || (kind === "merge" && !("answer" in rows));
  const moved = ofLabels && shown.answer.labels ? relabelled(shown.expected.labels, shown.answer.labels) : [];
  const sentence = {
    // A wrong tree may leave the golden one by a legal tie, so its fault speaks for itself.
    merge: () => (grade === "wrong" ? undefined : `The trees differ: ${both(joins)}.`),
    "row count": () => `The same merges, but one stops sooner: ${both((tree) => `makes ${tree.pairs.length}`)}.`,
    height: () => `The same merges, but ${subject()} is made at another height: ${both((tree, row) => `has ${tree.distances[row]}`)}.`,
    cut: () => `The same merges, but another cut${trees.expected.count === trees.answer.count ? ` into ${trees.answer.count}` : `: ${both((tree) => `has ${counted(tree.count, "cluster")}`)}`}${moved.length ? `. They part over the samples ${braces(moved)}` : ""}.`,
    "row order": () => `The same merges at the same heights, listed in another order. For ${subject()}, ${both((_, row) => `has row ${row}`)}.`,
    "pair order": () => `The same tree, but the pair in row ${rows.expected} is written in another order: ${both((tree, row) => `has [${tree.children[row].join(", ")}]`)}.`,
    labels: () => `The same clusters, with other numbers. For sample ${moved[0]}, ${both((tree) => `has ${tree.labels[moved[0]]}`)}.`,
  }[kind]();
  const heights = order.flatMap((side) => trees[side].distances), places = placesOf(request);
  const taken = (at) => order.map((side) => rows[side] in trees[side].pairs &&
    made(trees[side], rows[side]).map((i) => marker(side, ...at(places[i]), side === "answer" ? 9 : 6.5)));
  const atTie = kind === "merge" && order.every((side) => rows[side] === departure.row || rows[side] < 0) && rows.answer === departure.row;
  return {
    sentence,
    parts: [
      sides(shown, (_, side) => dendrogram(trees[side], n, heights, rows[side], side, moved)),
      note("Heights grow to the right. The dashed line is the cut, and the shape beside a sample is its cluster."),
      pair(
        places === request.samples && headed("Points", scatter(places, { ringed: moved, over: taken }),
          rows.answer in trees.answer.pairs && note(`In the marked merge: ○ ${names.expected}, □ ${names.answer}`)),
        atTie && nearestPairs(shown, trees)),
    ],
  };
}
