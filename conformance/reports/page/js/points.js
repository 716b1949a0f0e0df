// Samples as points, by their first two features, and the clusters that they are in.

const MOST_NAMED = 16;
const SHAPES = ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-4.5l4.5 8h-9z", "m0-5l4.5 5-4.5 5-4.5-5z", "m0 4.5l4.5-8h-9z"];
const CROSS = "m-3-3l6 6m0-6l-6 6";

const colourOf = (label) => `color:var(${label >= 0 ? `--c${label % 6}` : "--muted"})`;

// Each cluster has a shape as well as a colour. A negative label is a cross.
const glyph = ([x, y], label, open = false) => svg("path", {
  class: open ? "cluster open" : "cluster", style: colourOf(label), d: `M${x} ${y}${SHAPES[label % 5] ?? CROSS}`,
});

const ring = ([x, y], r = 8) => svg("circle", { class: "ring", cx: x, cy: y, r });

// The samples that are in another cluster, once clusters are paired off by their overlap.
function regrouped(first, second) {
  const overlaps = [...Map.groupBy(first.keys(), (i) => `${first[i]} ${second[i]}`).values()];
  const taken = [new Set(), new Set()], moved = [];
  for (const members of overlaps.sort((a, b) => b.length - a.length)) {
    const labels = [first[members[0]], second[members[0]]];
    if (labels[0] < 0 !== labels[1] < 0 || labels.some((label, side) => taken[side].has(label))) moved.push(...members);
    else labels.forEach((label, side) => taken[side].add(label));
  }
  return moved.sort((a, b) => a - b);
}

// Those, or if the clusters are the same, the samples whose cluster has another number.
function relabelled(first, second) {
  const moved = regrouped(first, second);
  return moved.length ? moved : [...first.keys()].filter((i) => first[i] !== second[i]);
}

// `also` holds more places that must be in view. `under` and `over` draw with `at`, from data to the figure.
function scatter(samples, { labels, ringed = [], open = () => false, also = [], under, over, label = "" } = {}) {
  const all = [...samples, ...also];
  const { at, draw } = plot(all.map((point) => point[0]), all.map((point) => point[1] ?? 0), { equal: true });
  const spots = [...Map.groupBy(samples.keys(), (i) => String(at(samples[i]).map(Math.round))).values()];
  const isRinged = (members) => members.some((i) => ringed.includes(i)), written = [];
  const name = (members) => {
    const [x, y] = at(samples[members[0]]), words = members.slice(0, 2).join(",") + (members[2] ? "…" : "");
    const half = (CHARACTER * words.length) / 2 + 1;
    if (written.some(([a, b, other]) => Math.abs(a - x) < half + other && Math.abs(b - y) < 14)) return null;
    written.push([x, y, half]);
    return text(x, y - 10, words, isRinged(members) ? "marked" : "");
  };
  const named = spots.length <= MOST_NAMED ? spots : spots.filter(isRinged).slice(0, 4);
  const features = samples[0].length;
  return [
    draw(`Scatter plot of ${counted(samples.length, "sample")}${label}`,
      under?.(at),
      samples.map((point, i) => glyph(at(point), labels ? labels[i] : 0, open(i))),
      spots.filter(isRinged).map((members) => ring(at(samples[members[0]]))),
      over?.(at),
      named.toSorted((a, b) => isRinged(b) - isRinged(a)).map(name)),
    features > 2 && note(`The first 2 of ${features} features.`),
  ];
}

// Rows of distances or affinities have no places, so their samples stand in a circle.
const inCircle = (count) =>
  range(count).map((i) => [Math.sin, Math.cos].map((turn) => Number(turn((2 * Math.PI * i) / count).toFixed(3))));

const placesOf = ({ samples, metric, affinity }) =>
  [metric, affinity].includes("precomputed") ? inCircle(samples.length) : samples;

const placesNote = (request) =>
  placesOf(request) !== request.samples && note("The input is a precomputed matrix, so the samples are set in a circle.");

const CLUSTERS_NOTE = "A colour and a shape stand for each cluster. The ringed samples are labelled differently.";

