// Both labelings.

function picture(shown) {
  const ringed = relabelled(shown.expected.labels, shown.answer.labels);
  return {
    parts: [
      sides(shown, ({ labels }) => scatter(placesOf(shown.request), { labels, ringed, label: ", by cluster" })),
      note(CLUSTERS_NOTE),
      placesNote(shown.request),
    ],
  };
}
