// The components as arrows from the mean, where they differ; or else the first field that does.

const MOST_ARROWS = 3;

function picture(shown) {
  const { request: { samples }, expected, answer } = shown;
  if (!fieldDiffers(shown, "components") || samples[0].length < 2) return null;
  const length = Math.max(...[0, 1].map((j) => extent(samples.map((point) => point[j]))).map(([low, high]) => high - low)) / 2 || 1;
  const first = range(Math.max(expected.components.length, answer.components.length))
    .find((k) => !mismatches(shown, expected.components[k], answer.components[k], "").next().done);
  const drawn = (side) => [...side.components.keys()].filter((k) => k < MOST_ARROWS - 1 || k === first);
  const tip = (side, k) => [0, 1].map((j) => side.mean[j] + length * side.components[k][j]);
  const also = [expected, answer].flatMap((side) => drawn(side).map((k) => tip(side, k)));
  const arrows = (side, name) => (at) => drawn(side).map((k) => {
    const [x, y] = at(tip(side, k));
    return [line([at(side.mean), [x, y]], k === first ? name : "guide"), k === first && marker(name, x, y, 3), text(x, y + 17, `c${k}`)];
  });
  return {
    parts: [
      sides(shown, (side, name, other) => [
        scatter(samples, { also, over: arrows(side, name), label: ", with the components" }),
        matrix(shown, side.components, other.components),
      ]),
      note(`Components point from the mean, and are the rows of each table. The first that differs is c${first}.`),
    ],
  };
}
