// ml-hclust's agnes, cut by its group and cut.

import { createInterface } from "node:readline";
import { agnes } from "ml-hclust";

// The library's "ward" runs the update on unsquared distances, which is another linkage.
const METHODS = { ward: "ward2", complete: "complete", average: "average", single: "single" };
const METRICS = ["euclidean", "l2", "precomputed"];

// agnes returns nested clusters and keeps no order of merges, so rows follow a walk of the tree.
function rowsOf(root, n) {
  const children = [];
  const distances = [];
  const nodeOf = (cluster) => {
    if (cluster.isLeaf) return cluster.index;
    children.push(cluster.children.map(nodeOf));
    distances.push(cluster.height);
    return n + children.length - 1;
  };
  nodeOf(root);
  return { children, distances };
}

// A sample that the library leaves out of every group keeps the label -1.
function labelsOf(groups, n) {
  const labels = Array(n).fill(-1);
  groups.forEach((group, label) => group.indices().forEach((i) => (labels[i] = label)));
  return { labels, n_clusters: groups.length };
}

function answer({ op, samples, linkage, metric, connectivity, n_clusters, distance_threshold }) {
  if (op !== "agglomerative" || connectivity) {
    return { unsupported: "ml-hclust only clusters, and without a graph" };
  }
  if (!METRICS.includes(metric)) return { unsupported: `ml-hclust has no metric ${metric}` };
  const data = samples.map((row) => row.map(Number));
  let root, groups;
  try {
    root = agnes(data, { method: METHODS[linkage], isDistanceMatrix: metric === "precomputed" });
    groups = n_clusters == null ? root.cut(distance_threshold) : root.group(n_clusters).children;
  } catch (error) {
    return { error: String(error) };
  }
  return { ...rowsOf(root, data.length), ...labelsOf(groups, data.length) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
}
