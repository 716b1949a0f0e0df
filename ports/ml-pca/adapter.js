// ml-pca's PCA. It finds every component, so the count is taken here.

import { createInterface } from "node:readline";
import { PCA } from "ml-pca";

const METHODS = { auto: "SVD", full: "SVD", covariance_eigh: "covarianceMatrix" };

function countOf(pca, wanted) {
  if (wanted === undefined) return pca.getEigenvalues().length;
  if (wanted > 0 && wanted < 1) return pca.getCumulativeVariance().findIndex((s) => s > wanted) + 1;
  return wanted;
}

function fit({ samples, n_components, svd_solver }) {
  const data = samples.map((row) => row.map(Number));
  const pca = new PCA(data, { method: METHODS[svd_solver] ?? svd_solver });
  const count = countOf(pca, n_components);
  const kept = (values) => values.slice(0, count);
  const dropped = pca.getEigenvalues().slice(count);
  return {
    mean: pca.toJSON().means,
    components: kept(pca.getLoadings().to2DArray()),
    explained_variance: kept(pca.getEigenvalues()),
    explained_variance_ratio: kept(pca.getExplainedVariance()),
    singular_values: kept(pca.getStandardDeviations()).map((s) => s * Math.sqrt(data.length - 1)),
    noise_variance: dropped.reduce((sum, value) => sum + value / dropped.length, 0),
    n_components: count,
    transformed: pca.predict(data, { nComponents: count }).to2DArray(),
  };
}

function answer(request) {
  if (request.op !== "pca" || request.whiten || typeof request.n_components === "string") {
    return { unsupported: "ml-pca has only PCA, without whitening or a rule for the count" };
  }
  try {
    return fit(request);
  } catch (error) {
    return { error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
}
