// ml-confusion-matrix: the matrix, and the scores that it reads from it.

import { createInterface } from "node:readline";
import { ConfusionMatrix } from "ml-confusion-matrix";

const RATIOS = {
  precision_score: "getPositivePredictiveValue",
  recall_score: "getTruePositiveRate",
  f1_score: "getF1Score",
};

function answer({ id, op, y_true, y_pred, labels, pos_label = 1, average = "binary", ...others }) {
  if (!(op in RATIOS || op === "accuracy_score" || op === "confusion_matrix")) {
    return { unsupported: `ml-confusion-matrix has no ${op}` };
  }
  const [option] = Object.keys(others);
  if (option) return { unsupported: `ml-confusion-matrix has no ${option}` };
  if (!["binary", "none"].includes(average) || [...y_true, ...y_pred].some(Array.isArray)) {
    return { unsupported: "ml-confusion-matrix has no averages and no tables" };
  }
  try {
    const matrix = ConfusionMatrix.fromLabels(y_true, y_pred, { labels });
    if (op === "confusion_matrix") return { matrix: matrix.getMatrix() };
    if (op === "accuracy_score") return { value: matrix.getAccuracy() };
    const ratio = (label) => matrix[RATIOS[op]](label);
    return { value: average === "binary" ? ratio(pos_label) : matrix.getLabels().map(ratio) };
  } catch (error) {
    return { error: String(error) };
  }
}

const spellNaN = (_, value) => (Number.isNaN(value) ? "NaN" : value);

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }, spellNaN));
}
