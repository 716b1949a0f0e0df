// Both curves or both confusion matrices; or both scores, beside the curve or matrix that they sum up.

const AXES = [["fpr", "tpr", "ROC"], ["recall", "precision", "Precision-recall"], ["x", "y", "The"]];

// `curves` holds, by side, an answer that has one.
function curvePlot(curves) {
  const [across, up, title] = AXES.find(([name]) => name in curves.expected), all = Object.values(curves);
  const span = (name) => [...(across === "x" ? [] : [0, 1]), ...all.flatMap((curve) => curve[name])];
  const { at, draw } = plot(span(across), span(up), { across, up });
  const name = `${title} curve${all.length > 1 ? "s" : ""}`;
  return headed(name, draw(name, Object.entries(curves).map(([side, curve]) => {
    const places = curve[across].map((value, i) => at([value, curve[up][i]]));
    return [line(places, `${side} line`), places.length <= 60 && places.map((place) => marker(side, ...place))];
  })));
}

function picture(shown) {
  const { request, expected, answer, departure } = shown;
  const labels = () => request.labels ?? [...new Set([...request.y_true, ...request.y_pred])].sort((a, b) => (a < b ? -1 : 1));
  const reading = "Rows are the truth, and columns the prediction.";
  if (expected.matrix) {
    return { parts: [sides(shown, (side, _, other) => matrix(shown, side.matrix, other.matrix, labels())), note(reading)] };
  }
  if (expected.thresholds) {
    const thresholds = fieldDiffers(shown, "thresholds") && headed("Thresholds", pairedValues(shown, expected.thresholds, answer.thresholds, "point"));
    return { parts: pair(html("div", {}, curvePlot({ expected, answer }), legend(shown)), thresholds) };
  }
  const behind = departure?.matrix
    ? headed("The confusion matrix", matrix(shown, departure.matrix, undefined, request.labels ? [] : labels()), note(reading))
    : (departure || request.x) && curvePlot({ expected: departure ?? request });
  return { parts: pair(headed("The score", valueLine(shown)), behind) };
}
