// Both labelings, with their centres.

function picture(shown) {
  const { request, expected, answer } = shown, ringed = relabelled(expected.labels, answer.labels);
  const centres = (side) => (at) => side.cluster_centers.map((centre, label) =>
    svg("path", { class: "cluster centre", style: `${colourOf(label)};stroke-width:2.5`, d: `M${at(centre)}m-9 0h18m-9-9v18` }));
  const also = [...expected.cluster_centers, ...answer.cluster_centers];
  return {
    parts: [
      sides(shown, (side) => [
        scatter(request.samples, { labels: side.labels, ringed, also, over: centres(side), label: ", with the centres" }),
        note(`Inertia ${side.inertia} after ${counted(side.n_iter, "iteration")}.`),
      ]),
      note(CLUSTERS_NOTE, " A large plus is a centre."),
    ],
  };
}
