// Both labelings, with the reach of `eps` around the first sample on which they part.

// The outline of the neighbourhood, as steps from its centre in units of `eps`.
function outline(metric) {
  if (["manhattan", "cityblock", "l1"].includes(metric)) return [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]];
  if (metric === "chebyshev") return [[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]];
  const circle = inCircle(60);
  return ["euclidean", "l2", "minkowski"].includes(metric) ? [...circle, circle[0]] : [];
}

function picture(shown) {
  const { request, expected, answer } = shown, places = placesOf(request);
  const isCore = (side, i) => side.core_sample_indices.includes(i);
  const recast = range(places.length).filter((i) => isCore(expected, i) !== isCore(answer, i));
  const ringed = [...recast, ...relabelled(expected.labels, answer.labels)], [x, y = 0] = places[ringed[0] ?? 0];
  const reach = Number.isFinite(request.eps) ? outline(request.metric).map(([a, b]) => [x + a * request.eps, y + b * request.eps]) : [];
  return {
    parts: [
      sides(shown, (side) => scatter(places, {
        labels: side.labels, ringed, also: reach, open: (i) => !isCore(side, i), label: ", by cluster",
        under: (at) => reach.length > 0 && line(reach.map(at), "guide eps"),
      })),
      note(CLUSTERS_NOTE, " Core samples are filled, border samples are open, and noise is a cross.",
        reach.length > 0 && ` The dashed line is eps, ${request.eps}, around sample ${ringed[0] ?? 0}.`),
      placesNote(request),
    ],
  };
}
