'use strict';
// Agglomerative clustering with the euclidean metric: one JSON request a line, one reply a line.
const readline = require('readline');

class Refusal extends Error {}

const FIELDS = new Set(['id', 'op', 'samples', 'linkage', 'metric', 'n_clusters', 'distance_threshold']);
const LINKAGES = ['ward', 'complete', 'average', 'single'];

function check(condition, message) {
  if (!condition) throw new Refusal(message);
}

function readSamples(rows) {
  check(Array.isArray(rows) && rows.length >= 2, 'at least two samples are needed');
  check(rows.every(Array.isArray), 'samples must be a list of rows');
  const width = rows[0].length;
  check(width > 0, 'at least one feature is needed');
  check(rows.every((row) => row.length === width), 'rows differ in length');
  const points = rows.map((row) => Float64Array.from(row, Number));
  check(points.every((point) => point.every(Number.isFinite)), 'samples must be finite');
  return points;
}

function readStop(request, n) {
  const count = request.n_clusters ?? null;
  const threshold = request.distance_threshold ?? null;
  check((count === null) !== (threshold === null), 'give one of n_clusters and distance_threshold');
  if (count !== null) {
    check(Number.isInteger(count) && count >= 1 && count <= n, 'n_clusters is out of range');
    return { count };
  }
  check(Number.isFinite(threshold) && threshold >= 0, 'distance_threshold is out of range');
  return { threshold };
}

function euclidean(a, b) {
  const squares = a.reduce((sum, value, f) => sum + (value - b[f]) * (value - b[f]), 0);
  const distance = Math.sqrt(squares);
  check(Number.isFinite(distance), 'a distance overflows');
  return distance;
}

class DistanceTable {
  constructor(points) {
    this.rows = points.map((_, i) => new Float64Array(i));
    for (let i = 1; i < points.length; i++) {
      for (let j = 0; j < i; j++) this.set(i, j, euclidean(points[i], points[j]));
    }
  }

  get(i, j) {
    return i > j ? this.rows[i][j] : this.rows[j][i];
  }

  set(i, j, value) {
    if (i > j) this.rows[i][j] = value;
    else this.rows[j][i] = value;
  }
}

const UPDATES = {
  ward(dx, dy, dxy, nx, ny, ni) {
    const t = 1 / (nx + ny + ni);
    return Math.sqrt((ni + nx) * t * dx * dx + (ni + ny) * t * dy * dy - ni * t * dxy * dxy);
  },
  complete: (dx, dy) => Math.max(dx, dy),
  average: (dx, dy, dxy, nx, ny) => (nx * dx + ny * dy) / (nx + ny),
};

function chainMerges(points, update) {
  const table = new DistanceTable(points);
  const size = points.map(() => 1);
  const active = new Set(points.keys());
  const chain = [];
  const merges = [];

  function nextPair() {
    if (chain.length === 0) chain.push(active.values().next().value);
    for (;;) {
      const tip = chain.at(-1);
      const previous = chain.at(-2);
      let nearest = previous;
      let least = previous === undefined ? Infinity : table.get(tip, previous);
      for (const i of active) {
        if (i === tip) continue;
        const distance = table.get(tip, i);
        if (distance < least) {
          nearest = i;
          least = distance;
        }
      }
      if (nearest === previous) return chain.splice(-2);
      chain.push(nearest);
    }
  }

  while (active.size > 1) {
    const pair = nextPair();
    const x = Math.min(...pair);
    const y = Math.max(...pair);
    const height = table.get(x, y);
    merges.push({ p: x, q: y, height });
    active.delete(x);
    for (const i of active) {
      if (i === y) continue;
      const merged = update(table.get(x, i), table.get(y, i), height, size[x], size[y], size[i]);
      check(Number.isFinite(merged), 'a merged distance overflows');
      table.set(y, i, merged);
    }
    size[y] += size[x];
  }
  return merges;
}

function spanningMerges(points) {
  const outside = points.map((_, index) => ({ index, reach: Infinity }));
  const merges = [];
  let last = outside.shift().index;
  while (outside.length > 0) {
    for (const entry of outside) {
      const step = euclidean(points[last], points[entry.index]);
      if (step < entry.reach) entry.reach = step;
    }
    const next = outside.reduce((best, entry) => (entry.reach < best.reach ? entry : best));
    outside.splice(outside.indexOf(next), 1);
    merges.push({ p: last, q: next.index, height: next.reach });
    last = next.index;
  }
  return merges;
}

function buildTree(merges, n, linkage) {
  const sorted = [...merges].sort((a, b) => a.height - b.height);
  const parent = Int32Array.from({ length: 2 * n - 1 }, (_, node) => node);
  const find = (node) => {
    while (parent[node] !== node) {
      parent[node] = parent[parent[node]];
      node = parent[node];
    }
    return node;
  };
  const children = sorted.map(({ p, q }, k) => {
    const row = [find(p), find(q)];
    for (const node of row) parent[node] = n + k;
    return linkage === 'single' ? row : row.sort((a, b) => a - b);
  });
  return { children, distances: sorted.map((merge) => merge.height) };
}

// A max-heap of node numbers, which moves its entries as Python's heapq does.
class NodeHeap {
  constructor(root) {
    this.nodes = [root];
  }

  rise(p) {
    const h = this.nodes;
    while (p > 0) {
      const above = (p - 1) >> 1;
      if (h[p] <= h[above]) break;
      [h[p], h[above]] = [h[above], h[p]];
      p = above;
    }
  }

  push(node) {
    this.rise(this.nodes.push(node) - 1);
  }

  replaceTop(node) {
    const h = this.nodes;
    h[0] = node;
    let p = 0;
    while (2 * p + 1 < h.length) {
      let c = 2 * p + 1;
      if (c + 1 < h.length && h[c + 1] >= h[c]) c++;
      [h[p], h[c]] = [h[c], h[p]];
      p = c;
    }
    this.rise(p);
  }
}

function cutTree(children, n, count) {
  const heap = new NodeHeap(2 * n - 2);
  for (let undone = 0; undone < count - 1; undone++) {
    const [left, right] = children[heap.nodes[0] - n];
    heap.push(left);
    heap.replaceTop(right);
  }
  return heap.nodes;
}

function labelSamples(children, n, roots) {
  const labels = new Array(n).fill(0);
  roots.forEach((root, label) => {
    const pending = [root];
    while (pending.length > 0) {
      const node = pending.pop();
      if (node < n) labels[node] = label;
      else pending.push(...children[node - n]);
    }
  });
  return labels;
}

function cluster(request) {
  const { linkage } = request;
  const points = readSamples(request.samples);
  const n = points.length;
  const stop = readStop(request, n);
  const merges = linkage === 'single' ? spanningMerges(points) : chainMerges(points, UPDATES[linkage]);
  const { children, distances } = buildTree(merges, n, linkage);
  const count = stop.count ?? 1 + distances.filter((height) => height >= stop.threshold).length;
  const roots = cutTree(children, n, count);
  const labels = labelSamples(children, n, roots);
  return { children, distances, labels, n_clusters: count };
}

function answer(request) {
  if (request.op !== 'agglomerative') return { unsupported: 'operation' };
  const unknown = Object.keys(request).find((key) => request[key] !== null && !FIELDS.has(key));
  if (unknown !== undefined) return { unsupported: unknown };
  if (request.metric !== 'euclidean') return { unsupported: 'metric' };
  if (!LINKAGES.includes(request.linkage)) return { unsupported: 'linkage' };
  try {
    return cluster(request);
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    throw error;
  }
}

readline.createInterface({ input: process.stdin }).on('line', (line) => {
  if (line.trim() === '') return;
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
});
