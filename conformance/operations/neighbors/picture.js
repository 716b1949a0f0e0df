// The edges of the first sample whose neighbours differ.

function picture(shown) {
  const { request, expected, answer } = shown, places = placesOf(request);
  const firstWhere = (differ) => expected.indices.findIndex((_, i) => differ(i));
  const asSet = (side, i) => String(side.indices[i].toSorted());
  const sample = [
    firstWhere((i) => asSet(expected, i) !== asSet(answer, i)),
    firstWhere((i) => String(expected.indices[i]) !== String(answer.indices[i])),
  ].find((i) => i >= 0);
  if (sample === undefined) return null;
  return {
    parts: [
      sides(shown, ({ indices }, side, other) => [
        scatter(places, {
          ringed: indices[sample].filter((j) => !other.indices[sample].includes(j)),
          under: (at) => indices[sample].map((j) => line([at(places[sample]), at(places[j])], `${side} line`)),
          over: (at) => marker(side, ...at(places[sample]), 6),
          label: `, with the edges of sample ${sample}`,
        }),
        note(`Sample ${sample} has the neighbours ${indices[sample].join(", ")}.`),
      ]),
      note("A ringed neighbour is one that the other answer lacks."),
      placesNote(request),
    ],
  };
}
