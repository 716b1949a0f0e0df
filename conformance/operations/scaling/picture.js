// The first column that is scaled differently, against what it held.

function picture(shown) {
  const { request, expected, answer } = shown, given = request.transform ?? request.inverse_transform ?? request.samples;
  const column = expected.samples[0].findIndex((_, j) => expected.samples.some((row, i) => shown.differs(row[j], answer.samples[i][j])));
  if (column < 0) return null;
  const of = (rows) => rows.map((row) => row[column]);
  const { at, draw } = plot(of(given), [...of(expected.samples), ...of(answer.samples)], { across: "input", up: "output" });
  const markers = (side) => of(shown[side].samples).map((value, i) => marker(side, ...at([given[i][column], value])));
  return {
    parts: [
      headed(`Column ${column}`, draw(`Both answers for column ${column}`, markers("expected"), markers("answer")), legend(shown)),
      sides(shown, (side, _, other) => matrix(shown, side.samples, other.samples)),
    ],
  };
}
