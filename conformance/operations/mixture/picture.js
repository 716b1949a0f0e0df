// Both labelings, with an ellipse at two standard deviations around each mean.

// A component's variances of the first two features, and their covariance.
function spread(type, covariances, k) {
  const own = type === "tied" ? covariances : covariances[k];
  if (type === "spherical") return [own, own, 0];
  return type === "diag" ? [own[0], own[1] ?? 0, 0] : [own[0][0], own[1]?.[1] ?? 0, own[0][1] ?? 0];
}

function ellipses({ means, covariances }, type) {
  const circle = inCircle(48);
  return means.map(([x, y = 0], k) => {
    const [xx, yy, xy] = spread(type, covariances, k);
    const a = Math.sqrt(xx), b = a ? xy / a : 0, c = Math.sqrt(Math.max(0, yy - b * b));
    return [...circle, circle[0]].map(([u, v]) => [x + 2 * a * u, y + 2 * (b * u + c * v)]);
  });
}

function picture(shown) {
  const { request, expected, answer } = shown, ringed = relabelled(expected.labels, answer.labels);
  const also = [expected, answer].flatMap((side) => ellipses(side, request.covariance_type)).flat();
  const under = (side) => (at) => ellipses(side, request.covariance_type).map((outline, k) =>
    svg("path", { class: "cluster open", style: colourOf(k), d: `M${outline.map(at).join("L")}M${at(side.means[k])}m-6 0h12m-6-6v12` }));
  return {
    parts: [
      sides(shown, (side) => scatter(request.samples, { labels: side.labels, ringed, also, under: under(side), label: ", with the components" })),
      note(CLUSTERS_NOTE, " Each ellipse is two standard deviations from its mean."),
    ],
  };
}
