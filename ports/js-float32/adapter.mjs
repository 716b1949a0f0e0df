import { createInterface } from "node:readline";
import { METRICS, Refusal, UPDATES, cluster } from "./clustering.mjs";

function answer(request) {
  if (request.op !== "agglomerative") return { unsupported: request.op };
  if (request.connectivity) return { unsupported: "connectivity" };
  if (!(request.linkage in UPDATES && request.metric in METRICS)) return { error: "unknown name" };
  try {
    const result = cluster(request);
    // Nine digits identify a float32.
    return { ...result, distances: result.distances.map((height) => +height.toPrecision(9)) };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
}
