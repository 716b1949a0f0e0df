'use strict';
// Agglomerative clustering with euclidean distances: a JSON request a line in, a reply a line out.
const readline = require('readline');

class Refusal extends Error {}

const FIELDS = new Set(['id', 'op', 'samples', 'linkage', 'metric', 'n_clusters', 'distance_threshold']);
const LINKAGES = ['ward', 'complete', 'average', 'single'];

const range = (n) => Array.from({ length: n }, (_, i) => i);

function finite(value) {
  if (!Number.isFinite(value)) throw new Refusal('a value is not finite');
  return value;
}

function readPoints(samples) {
  if (!Array.isArray(samples) || samples.length < 2) throw new Refusal('at least two samples are needed');
  const width = samples[0].length;
  if (!width) throw new Refusal('no features');
  if (samples.some((row) => row.length !== width)) throw new Refusal('rows differ in length');
  const points = samples.map((row) => row.map((value) => finite(Number(value))));
  return points;
}

function euclidean(a, b) {
  let sum = 0;
  for (let f = 0; f < a.length; f++) {
    const gap = a[f] - b[f];
    sum += gap * gap;
  }
  return finite(Math.sqrt(sum));
}

function distanceMatrix(points) {
  const matrix = points.map(() => new Float64Array(points.length));
  for (let i = 0; i < points.length; i++) {
    for (let j = i + 1; j < points.length; j++) {
      matrix[i][j] = matrix[j][i] = euclidean(points[i], points[j]);
    }
  }
  return matrix;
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
  const n = points.length;
  const dist = distanceMatrix(points);
  const size = new Array(n).fill(1);
  const active = new Set(range(n));
  const chain = [];
  const merges = [];
  while (active.size > 1) {
    if (chain.length === 0) chain.push(active.values().next().value);
    let least;
    for (;;) {
      const tip = chain.at(-1);
      const previous = chain.at(-2);
      let nearest = previous;
      least = previous === undefined ? Infinity : dist[tip][previous];
      for (const other of active) {
        if (other === tip) continue;
        if (dist[tip][other] < least) {
          nearest = other;
          least = dist[tip][other];
        }
      }
      if (nearest === previous) break;
      chain.push(nearest);
    }
    const [x, y] = chain.splice(-2).sort((a, b) => a - b);
    merges.push({ p: x, q: y, height: least });
    active.delete(x);
    for (const i of active) {
      if (i === y) continue;
      const merged = update(dist[x][i], dist[y][i], least, size[x], size[y], size[i]);
      dist[y][i] = dist[i][y] = finite(merged);
    }
    size[y] += size[x];
  }
  return merges;
}

function primMerges(points) {
  const reach = new Float64Array(points.length).fill(Infinity);
  const outside = range(points.length);
  const merges = [];
  let last = outside.shift();
  while (outside.length > 0) {
    let best = 0;
    outside.forEach((j, at) => {
      const d = euclidean(points[last], points[j]);
      if (d < reach[j]) reach[j] = d;
      if (reach[j] < reach[outside[best]]) best = at;
    });
    const [next] = outside.splice(best, 1);
    merges.push({ p: last, q: next, height: reach[next] });
    last = next;
  }
  return merges;
}

function buildTree(merges, linkage) {
  const n = merges.length + 1;
  const sorted = [...merges].sort((a, b) => a.height - b.height);
  const parent = range(2 * n - 1);
  const find = (node) => {
    while (parent[node] !== node) node = parent[node] = parent[parent[node]];
    return node;
  };
  const children = sorted.map(({ p, q }, k) => {
    const left = find(p);
    const right = find(q);
    parent[left] = parent[right] = n + k;
    if (linkage === 'single') return [left, right];
    return left < right ? [left, right] : [right, left];
  });
  const distances = sorted.map((merge) => merge.height);
  return { children, distances };
}

class Heap {
  items = [];

  swap(a, b) {
    [this.items[a], this.items[b]] = [this.items[b], this.items[a]];
  }

  siftUp(at) {
    while (at > 0) {
      const above = (at - 1) >> 1;
      if (!(this.items[at] < this.items[above])) break;
      this.swap(at, above);
      at = above;
    }
  }

  push(item) {
    this.siftUp(this.items.push(item) - 1);
  }

  replaceTop(item) {
    const { items } = this;
    items[0] = item;
    let at = 0;
    while (2 * at + 1 < items.length) {
      let child = 2 * at + 1;
      if (child + 1 < items.length && !(items[child] < items[child + 1])) child++;
      this.swap(at, child);
      at = child;
    }
    this.siftUp(at);
  }
}

function cutTree(children, count) {
  const n = children.length + 1;
  const heap = new Heap();
  heap.push(-(2 * n - 2));
  for (let step = 1; step < count; step++) {
    const [left, right] = children[-heap.items[0] - n];
    heap.push(-left);
    heap.replaceTop(-right);
  }
  const labels = new Array(n).fill(0);
  heap.items.forEach((item, label) => {
    const stack = [-item];
    while (stack.length > 0) {
      const node = stack.pop();
      if (node < n) labels[node] = label;
      else stack.push(...children[node - n]);
    }
  });
  return labels;
}

function cluster(request) {
  const { linkage = 'ward', n_clusters: wanted, distance_threshold: threshold } = request;
  const points = readPoints(request.samples);
  if ((wanted === undefined) === (threshold === undefined)) {
    throw new Refusal('give exactly one of n_clusters and distance_threshold');
  }
  if (wanted !== undefined) {
    if (!Number.isInteger(wanted) || wanted < 1 || wanted > points.length) throw new Refusal('bad n_clusters');
  } else if (!Number.isFinite(threshold) || threshold < 0) {
    throw new Refusal('bad distance_threshold');
  }
  const merges = linkage === 'single' ? primMerges(points) : chainMerges(points, UPDATES[linkage]);
  const { children, distances } = buildTree(merges, linkage);
  const count = wanted ?? 1 + distances.filter((height) => height >= threshold).length;
  return { children, distances, labels: cutTree(children, count), n_clusters: count };
}

function answer(request) {
  const { op, linkage = 'ward', metric = 'euclidean' } = request;
  if (op !== 'agglomerative' || metric !== 'euclidean' || !LINKAGES.includes(linkage)) {
    return { unsupported: 'only euclidean agglomerative clustering' };
  }
  const unknown = Object.keys(request).find((key) => !FIELDS.has(key));
  if (unknown !== undefined) return { unsupported: `the field ${unknown}` };
  try {
    return cluster(request);
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    throw error;
  }
}

readline.createInterface({ input: process.stdin }).on('line', (line) => {
  if (line.trim() === '') return;
  const request = Object.fromEntries(Object.entries(JSON.parse(line)).filter(([, value]) => value !== null));
  const reply = { id: request.id, ...answer(request) };
  console.log(JSON.stringify(reply));
});
