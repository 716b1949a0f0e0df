// Both scores, beside the predictions that they score.

function picture(shown) {
  const [truth, predicted] = [shown.request.y_true, shown.request.y_pred].map((values) => values.map((one) => [one].flat()));
  const all = [...truth, ...predicted].flat(), { at, draw } = plot(all, all, { equal: true, across: "truth", up: "prediction" });
  const points = truth.map((row, i) => row.map((value, output) => glyph(at([value, predicted[i][output]]), output)));
  return {
    parts: pair(
      headed("The score", valueLine(shown)),
      headed("The predictions",
        draw("Predictions against the truth", line(extent(all).map((end) => at([end, end])), "guide"), points),
        note("A perfect prediction lies on the dashed line.", truth[0].length > 1 && " Each output has its own shape."))),
  };
}
