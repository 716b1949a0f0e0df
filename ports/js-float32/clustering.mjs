// docs/spec.md with every operation rounded to float32, as on a GPU or in ML.NET.
const f = Math.fround;

export class Refusal extends Error {}

const sum = (a, b, term) => a.reduce((total, value, i) => f(total + term(value, b[i])), 0);
const dot = (a, b) => sum(a, b, (x, y) => f(x * y));
const squares = (a, b) => sum(a, b, (x, y) => f(f(x - y) ** 2));
const euclidean = (a, b) => f(Math.sqrt(squares(a, b)));
const manhattan = (a, b) => sum(a, b, (x, y) => Math.abs(f(x - y)));

function cosine(a, b) {
  const lengths = f(f(Math.sqrt(dot(a, a))) * f(Math.sqrt(dot(b, b))));
  return f(1 - Math.max(-1, Math.min(1, f(dot(a, b) / lengths))));
}

function centred(row) {
  const mean = f(sum(row, row, (x) => x) / row.length);
  return row.map((x) => f(x - mean));
}

export const METRICS = {
  euclidean,
  l2: euclidean,
  sqeuclidean: squares,
  manhattan,
  cityblock: manhattan,
  l1: manhattan,
  chebyshev: (a, b) => Math.max(...a.map((x, i) => Math.abs(f(x - b[i])))),
  hamming: (a, b) => f(sum(a, b, (x, y) => x !== y) / a.length),
  jaccard: (a, b) => f(sum(a, b, (x, y) => !x !== !y) / (sum(a, b, (x, y) => !!(x || y)) || 1)),
  cosine,
  correlation: (a, b) => cosine(centred(a), centred(b)),
  precomputed: null,
};

export const UPDATES = {
  ward(dx, dy, dxy, nx, ny, ni) {
    const t = f(1 / (nx + ny + ni));
    const term = (size, d) => f(f(f(size * t) * d) * d);
    return f(Math.sqrt(f(f(term(ni + nx, dx) + term(ni + ny, dy)) - term(ni, dxy))));
  },
  complete: (dx, dy) => Math.max(dx, dy),
  average: (dx, dy, dxy, nx, ny) => f(f(f(nx * dx) + f(ny * dy)) / (nx + ny)),
  single: null,
};

function distanceMatrix(samples, metric) {
  const D = samples.map(() => new Float32Array(samples.length));
  for (let i = 0; i < samples.length; i++)
    for (let j = i + 1; j < samples.length; j++) {
      D[i][j] = D[j][i] = METRICS[metric]?.(samples[i], samples[j]) ?? samples[i][j];
      if (!Number.isFinite(D[i][j])) throw new Refusal("a distance is not finite");
    }
  return D;
}

function chainMerges(D, update) {
  const size = D.map(() => 1), chain = [], merges = [];
  while (merges.length < D.length - 1) {
    if (!chain.length) chain.push(size.findIndex(Boolean));
    const tip = chain.at(-1), before = chain.at(-2);
    let nearest = before, least = D[tip][before] ?? Infinity;
    for (let i = 0; i < D.length; i++)
      if (size[i] && i !== tip && D[tip][i] < least) [nearest, least] = [i, D[tip][i]];
    if (nearest !== before) {
      chain.push(nearest);
      continue;
    }
    const [x, y] = chain.splice(-2).sort((a, b) => a - b);
    merges.push([x, y, least]);
    for (let i = 0; i < D.length; i++)
      if (size[i] && i !== x && i !== y)
        D[y][i] = D[i][y] = update(D[x][i], D[y][i], least, size[x], size[y], size[i]);
    [size[x], size[y]] = [0, size[x] + size[y]];
  }
  return merges;
}

function primMerges(D) {
  const reach = D.map(() => Infinity), outside = new Set(D.keys()), merges = [];
  for (let last = 0, next; outside.delete(last) && outside.size; last = next) {
    let least = Infinity;
    for (const j of outside) {
      reach[j] = Math.min(reach[j], D[last][j]);
      if (reach[j] < least) [next, least] = [j, reach[j]];
    }
    merges.push([last, next, least]);
  }
  return merges;
}

function childrenOf(merges, keepsSides) {
  const parent = [];
  const newest = (node) => (parent[node] === undefined ? node : newest(parent[node]));
  return merges.map(([p, q], k) => {
    const pair = [newest(p), newest(q)];
    parent[pair[0]] = parent[pair[1]] = merges.length + 1 + k;
    return keepsSides ? pair : pair.sort((a, b) => a - b);
  });
}

// The heap has the newest node on top.
function labelsOf(children, count) {
  const n = children.length + 1, h = [2 * n - 2], labels = [];
  const swap = (p, q) => (([h[p], h[q]] = [h[q], h[p]]), q);
  const siftUp = (p) => {
    while (p > 0 && h[p] > h[(p - 1) >> 1]) p = swap(p, (p - 1) >> 1);
  };
  while (h.length < count) {
    const [left, right] = children[h[0] - n];
    siftUp(h.push(left) - 1);
    h[0] = right;
    let p = 0;
    for (let c = 1; c < h.length; c = 2 * p + 1) p = swap(p, h[c + 1] > h[c] ? c + 1 : c);
    siftUp(p);
  }
  h.forEach((top, label) => {
    for (const nodes = [top]; nodes.length; ) {
      const node = nodes.pop();
      if (node < n) labels[node] = label;
      else nodes.push(...children[node - n]);
    }
  });
  return labels;
}

function check(samples, linkage, metric, count, threshold) {
  const n = samples.length, width = metric === "precomputed" ? n : samples[0]?.length;
  if (n < 2 || !width || samples.some((row) => row.length !== width)) throw new Refusal("bad shape");
  if (!samples.flat().every(Number.isFinite)) throw new Refusal("a value is not finite");
  if ((count === undefined) === (threshold === undefined)) throw new Refusal("give one cut");
  if (count === undefined ? !(threshold >= 0 && threshold < Infinity) : count < 1 || count > n)
    throw new Refusal("the cut is out of range");
  if (linkage === "ward" && METRICS[metric] !== euclidean) throw new Refusal("ward is Euclidean");
}

export function cluster({ samples, linkage, metric, n_clusters, distance_threshold }) {
  const points = samples.map((row) => row.map((value) => f(value)));
  check(points, linkage, metric, n_clusters, distance_threshold);
  const D = distanceMatrix(points, metric);
  const merges = linkage === "single" ? primMerges(D) : chainMerges(D, UPDATES[linkage]);
  merges.sort((a, b) => a[2] - b[2]);
  const sortsPairs = ["sqeuclidean", "cosine", "correlation", "precomputed"].includes(metric);
  const children = childrenOf(merges, linkage === "single" && !sortsPairs);
  const distances = merges.map((merge) => merge[2]);
  const count = n_clusters ?? 1 + distances.filter((height) => height >= f(distance_threshold)).length;
  return { children, distances, labels: labelsOf(children, count), n_clusters: count };
}
