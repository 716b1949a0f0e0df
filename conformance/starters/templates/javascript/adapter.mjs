// Connects your port to `lodestar-ref check`. Only `cluster` needs changing.

import { createInterface } from "node:readline";

/** Your port rejects the input. Any other exception is a crash. */
class Refusal extends Error {}

/** Your port lacks the feature. */
class Unsupported extends Error {}

/**
 * @param {object} request
 * @param {number[][]} request.samples Can be empty, or hold NaN and infinities.
 * @param {string} request.linkage
 * @param {string} request.metric
 * @param {number} [request.n_clusters] Can be out of range. Absent when there is a threshold.
 * @param {number} [request.distance_threshold]
 * @param {number[][]} [request.connectivity] Edges, in the graph suite.
 * @param {boolean} [request.compute_full_tree]
 * @returns {Promise<{children: number[][], distances: number[], labels: number[], n_clusters: number}>}
 *   Row k of children creates node n + k, at height distances[k]. Typed arrays are fine.
 */
async function cluster(request) {
  // FILL IN: call your port and return its answer, or throw new Refusal("why").
  throw new Unsupported("cluster is not filled in");
}

async function answer(request) {
  if (request.op !== "agglomerative") return { unsupported: "this adapter only clusters" };
  // Number() also reads the strings "NaN", "Infinity" and "-Infinity".
  const samples = request.samples.map((row) => row.map(Number));
  try {
    const { children, distances, labels, n_clusters } = await cluster({ ...request, samples });
    return { children, distances, labels, n_clusters };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    if (error instanceof Unsupported) return { unsupported: error.message };
    throw error;
  }
}

// Left alone, JSON.stringify writes a typed array as an object, and -0 as 0.
function toJson(reply) {
  const plain = (_, value) =>
    ArrayBuffer.isView(value) ? Array.from(value) : Object.is(value, -0) ? "-0.0" : value;
  return JSON.stringify(reply, plain).replace(/"-0\.0"(?=[,\]])/g, "-0.0");
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(toJson({ id: request.id, ...(await answer(request)) }));
}
