// Both scores, beside the clusters or the two labelings that they score.

function contingency(shown, first, second) {
  const [rows, columns] = [first, second].map((labels) => [...new Set(labels)].sort((a, b) => a - b));
  const counts = rows.map(() => columns.map(() => 0));
  first.forEach((label, i) => counts[rows.indexOf(label)][columns.indexOf(second[i])]++);
  return [matrix(shown, counts), note("Samples by true group (rows) and predicted group (columns), each in rising order.")];
}

function picture(shown) {
  const { request } = shown, groups = [...new Set(request.labels)];
  return {
    parts: pair(
      headed("The score", valueLine(shown)),
      request.samples
        ? headed("The clusters", scatter(placesOf(request), { labels: request.labels.map((label) => groups.indexOf(label)) }), placesNote(request))
        : headed("The labelings", contingency(shown, request.labels_true, request.labels_pred))),
  };
}
