// Agglomerative clustering with cluster objects, a linked dendrogram and an estimator class.
"use strict";

class InputError extends Error {}

function finite(value) {
  if (!Number.isFinite(value)) throw new InputError("not a finite number");
  return value;
}

const norm = (vector) => Math.sqrt(vector.reduce((acc, v) => acc + v * v, 0));
const distance = (p, q) => finite(norm(p.map((v, f) => v - q[f])));

class Cluster {
  constructor(slot, row) {
    this.slot = slot;
    this.row = row;
    this.size = 1;
  }

  to(other) {
    return this.row[other.slot];
  }
}

function linkageDistance(method, a, b, other) {
  const [da, db, dab] = [a.to(other), b.to(other), a.to(b)];
  switch (method) {
    case "complete":
      return da > db ? da : db;
    case "average":
      return (a.size * da + b.size * db) / (a.size + b.size);
    default: {
      const scale = 1 / (a.size + b.size + other.size);
      const wa = (other.size + a.size) * scale;
      const wb = (other.size + b.size) * scale;
      const wab = other.size * scale;
      return Math.sqrt(wa * da * da + wb * db * db - wab * dab * dab);
    }
  }
}

class Forest {
  constructor(points, method) {
    this.method = method;
    this.active = points.map((p, i) => new Cluster(i, points.map((q) => distance(p, q))));
    this.path = [];
  }

  neighbour(cluster, favourite) {
    let best = favourite;
    for (const other of this.active) {
      if (other === cluster) continue;
      if (!best || cluster.to(other) < cluster.to(best)) best = other;
    }
    return best;
  }

  reciprocalPair() {
    const { path } = this;
    if (!path.length) path.push(this.active[0]);
    while (true) {
      const behind = path[path.length - 2];
      const ahead = this.neighbour(path[path.length - 1], behind);
      if (ahead === behind) return [path.pop(), path.pop()];
      path.push(ahead);
    }
  }

  join(first, second) {
    const [gone, kept] = first.slot < second.slot ? [first, second] : [second, first];
    const link = { from: gone.slot, to: kept.slot, height: gone.to(kept) };
    this.active.splice(this.active.indexOf(gone), 1);
    for (const other of this.active) {
      if (other === kept) continue;
      const d = finite(linkageDistance(this.method, gone, kept, other));
      kept.row[other.slot] = other.row[kept.slot] = d;
    }
    kept.size += gone.size;
    return link;
  }

  *links() {
    while (this.active.length > 1) yield this.join(...this.reciprocalPair());
  }
}

function* spanningLinks(points) {
  const frontier = new Map(points.map((_, i) => [i, Infinity]));
  let newest = 0;
  frontier.delete(newest);
  while (frontier.size) {
    let link = null;
    for (const [index, known] of frontier) {
      const height = Math.min(known, distance(points[newest], points[index]));
      frontier.set(index, height);
      if (!link || height < link.height) link = { from: newest, to: index, height };
    }
    yield link;
    newest = link.to;
    frontier.delete(newest);
  }
}

// Returns the inner nodes, oldest first.
function dendrogram(links, keepSides) {
  const count = links.length + 1;
  const owner = Array.from({ length: count }, (_, id) => ({ id, members: [id] }));
  const sorted = [...links].sort((u, v) => u.height - v.height);
  return sorted.map(({ from, to, height }, rank) => {
    const sides = [owner[from], owner[to]];
    if (!keepSides) sides.sort((u, v) => u.id - v.id);
    const node = { id: count + rank, height, sides, members: sides.flatMap((s) => s.members) };
    for (const member of node.members) owner[member] = node;
    return node;
  });
}

class NewestFirstHeap {
  constructor(root) {
    this.items = [root];
  }

  add(node) {
    this.#rise(this.items.length, node);
  }

  replaceTop(node) {
    const { items } = this;
    let hole = 0;
    while (2 * hole + 1 < items.length) {
      let child = 2 * hole + 1;
      if (child + 1 < items.length && items[child + 1].id > items[child].id) child += 1;
      items[hole] = items[child];
      hole = child;
    }
    this.#rise(hole, node);
  }

  #rise(hole, node) {
    while (hole > 0) {
      const above = Math.floor((hole - 1) / 2);
      if (this.items[above].id > node.id) break;
      this.items[hole] = this.items[above];
      hole = above;
    }
    this.items[hole] = node;
  }
}

function split(nodes, count) {
  const heap = new NewestFirstHeap(nodes[nodes.length - 1]);
  while (heap.items.length < count) {
    const [left, right] = heap.items[0].sides;
    heap.add(left);
    heap.replaceTop(right);
  }
  return heap.items;
}

class AgglomerativeClustering {
  constructor({ linkage, n_clusters: count = null, distance_threshold: limit = null }) {
    if ((count === null) === (limit === null)) throw new InputError("exactly one cut is needed");
    if (count !== null && count < 1) throw new InputError("n_clusters must be positive");
    if (limit !== null && finite(limit) < 0) throw new InputError("negative threshold");
    Object.assign(this, { linkage, count, limit });
  }

  fit(data) {
    const points = data.map((row) => row.map((value) => finite(Number(value))));
    if (points.length < 2) throw new InputError("too few samples");
    const width = points[0].length;
    if (!width || points.some((p) => p.length !== width)) throw new InputError("bad shape");
    if (this.count > points.length) throw new InputError("more clusters than samples");

    const single = this.linkage === "single";
    const links = single ? spanningLinks(points) : new Forest(points, this.linkage).links();
    const nodes = dendrogram([...links], single);
    const count = this.count ?? nodes.filter((node) => node.height >= this.limit).length + 1;
    const groups = split(nodes, count);
    const labels = points.map(() => 0);
    groups.forEach((group, label) => group.members.forEach((i) => (labels[i] = label)));
    return {
      children: nodes.map((node) => node.sides.map((side) => side.id)),
      distances: nodes.map((node) => node.height),
      labels,
      n_clusters: groups.length,
    };
  }
}

function respond(message) {
  if (message.op !== "agglomerative" || message.connectivity) return { unsupported: "request" };
  if (!["euclidean", "l2"].includes(message.metric)) {
    return message.linkage === "ward" ? { error: "ward needs euclidean" } : { unsupported: "metric" };
  }
  try {
    return new AgglomerativeClustering(message).fit(message.samples);
  } catch (problem) {
    if (problem instanceof InputError) return { error: problem.message };
    throw problem;
  }
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    process.stdout.write(JSON.stringify({ id: message.id, ...respond(message) }) + "\n");
  });
});
