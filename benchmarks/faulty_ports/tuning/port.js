// Agglomerative clustering as plain functions over a square matrix.
"use strict";

class Refusal extends Error {}

function refuseIf(condition, message) {
  if (condition) throw new Refusal(message);
}

function validate({ samples, n_clusters: k, distance_threshold: threshold }) {
  refuseIf(samples.length < 2, "need at least 2 samples");
  refuseIf(samples[0].length === 0, "need at least 1 feature");
  refuseIf(samples.some((row) => row.length !== samples[0].length), "ragged rows");
  refuseIf(!samples.every((row) => row.every(Number.isFinite)), "samples must be finite");
  refuseIf((k == null) === (threshold == null), "give n_clusters or distance_threshold");
  if (k != null) refuseIf(k < 1 || k > samples.length, "n_clusters out of range");
  else refuseIf(!Number.isFinite(threshold) || threshold < 0, "bad distance_threshold");
}

function euclidean(a, b) {
  let sum = 0;
  for (let f = 0; f < a.length; f++) sum += (a[f] - b[f]) * (a[f] - b[f]);
  return Math.sqrt(sum);
}

function distanceMatrix(samples) {
  const D = samples.map(() => new Float64Array(samples.length));
  for (let i = 0; i < samples.length; i++) {
    for (let j = 0; j < i; j++) {
      D[i][j] = D[j][i] = euclidean(samples[i], samples[j]);
      refuseIf(!Number.isFinite(D[i][j]), "distance overflows");
    }
  }
  return D;
}

const UPDATES = {
  complete: (dx, dy) => Math.max(dx, dy),
  average: (dx, dy, dxy, nx, ny) => (nx * dx + ny * dy) / (nx + ny),
  ward(dx, dy, dxy, nx, ny, ni) {
    const t = 1 / (nx + ny + ni);
    return Math.sqrt((ni + nx) * t * dx * dx + (ni + ny) * t * dy * dy - ni * t * dxy * dxy);
  },
};

function nextPair(D, size, chain) {
  if (chain.length === 0) chain.push(size.findIndex((s) => s > 0));
  for (;;) {
    const tip = chain.at(-1);
    const previous = chain.at(-2);
    let nearest = previous;
    let least = previous === undefined ? Infinity : D[tip][previous];
    for (let i = 0; i < size.length; i++) {
      if (i !== tip && size[i] > 0 && D[tip][i] < least) {
        nearest = i;
        least = D[tip][i];
      }
    }
    if (nearest === previous) return chain.splice(-2);
    chain.push(nearest);
  }
}

function chainMerges(D, update) {
  const size = D.map(() => 1);
  const chain = [];
  const merges = [];
  while (merges.length < D.length - 1) {
    const pair = nextPair(D, size, chain);
    const [x, y] = pair.sort((a, b) => a - b);
    const height = D[x][y];
    merges.push({ p: x, q: y, height });
    for (let i = 0; i < D.length; i++) {
      if (size[i] === 0 || i === x || i === y) continue;
      D[y][i] = D[i][y] = update(D[x][i], D[y][i], height, size[x], size[y], size[i]);
      refuseIf(!Number.isFinite(D[y][i]), "update overflows");
    }
    size[y] += size[x];
    size[x] = 0;
  }
  return merges;
}

function primMerges(D) {
  const reach = D.map(() => Infinity);
  const inside = D.map(() => false);
  const merges = [];
  let last = 0;
  while (merges.length < D.length - 1) {
    inside[last] = true;
    let next = -1;
    for (let j = 0; j < D.length; j++) {
      if (inside[j]) continue;
      if (D[last][j] < reach[j]) reach[j] = D[last][j];
      if (next < 0 || reach[j] < reach[next]) next = j;
    }
    merges.push({ p: last, q: next, height: reach[next] });
    last = next;
  }
  return merges;
}

function buildTree(merges, linkage) {
  const n = merges.length + 1;
  merges.sort((a, b) => a.height - b.height);
  const parent = Array.from({ length: 2 * n - 1 }, (_, i) => i);
  const find = (node) => {
    while (parent[node] !== node) node = parent[node] = parent[parent[node]];
    return node;
  };
  const children = merges.map(({ p, q }, k) => {
    const left = find(p);
    const right = find(q);
    parent[left] = parent[right] = n + k;
    return linkage === "single" || left < right ? [left, right] : [right, left];
  });
  return { children, distances: merges.map((merge) => merge.height) };
}

function siftUp(heap, p) {
  while (p > 0 && heap[p] < heap[(p - 1) >> 1]) {
    const up = (p - 1) >> 1;
    [heap[p], heap[up]] = [heap[up], heap[p]];
    p = up;
  }
}

function heapPush(heap, entry) {
  heap.push(entry);
  siftUp(heap, heap.length - 1);
}

function heapReplace(heap, entry) {
  let p = 0;
  for (let c = 1; c < heap.length; c = 2 * p + 1) {
    if (c + 1 < heap.length && !(heap[c] < heap[c + 1])) c++;
    heap[p] = heap[c];
    p = c;
  }
  heap[p] = entry;
  siftUp(heap, p);
}

function cutTree(children, k) {
  const n = children.length + 1;
  const heap = [-(2 * n - 2)];
  for (let i = 1; i < k; i++) {
    const [left, right] = children[-heap[0] - n];
    heapPush(heap, -left);
    heapReplace(heap, -right);
  }
  const labels = new Array(n).fill(0);
  heap.forEach((entry, label) => {
    const stack = [-entry];
    while (stack.length > 0) {
      const node = stack.pop();
      if (node < n) labels[node] = label;
      else stack.push(...children[node - n]);
    }
  });
  return labels;
}

function cluster(request) {
  const { samples, linkage, metric, distance_threshold: threshold } = request;
  if (request.op !== "agglomerative" || request.connectivity) return { unsupported: "feature" };
  if (metric !== "euclidean" && metric !== "l2") {
    refuseIf(linkage === "ward", "ward needs the euclidean metric");
    return { unsupported: "metric" };
  }
  validate(request);
  const D = distanceMatrix(samples);
  const merges = linkage === "single" ? primMerges(D) : chainMerges(D, UPDATES[linkage]);
  const { children, distances } = buildTree(merges, linkage);
  const k = request.n_clusters ?? 1 + distances.filter((h) => h >= threshold).length;
  return { children, distances, labels: cutTree(children, k), n_clusters: k };
}

async function main() {
  const readline = await import("node:readline");
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    let reply;
    try {
      reply = cluster(request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reply = { error: error.message };
    }
    console.log(JSON.stringify({ id: request.id, ...reply }));
  }
}

main();
