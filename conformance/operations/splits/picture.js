// A row for each fold or side of the split, and a column for each sample.

const MOST_FOLDS = 12, ROW = 20, LEFT = 50;

const partsOf = (side) => (side.tests ? side.tests.map((test, k) => [`fold ${k}`, test]) : [["train", side.train], ["test", side.test]]);

function folds(side, other, n, classes) {
  const parts = partsOf(side).slice(0, MOST_FOLDS), others = partsOf(other), step = (WIDTH - LEFT) / n, bottom = ROW * parts.length;
  const gap = Math.min(1, step / 6), groups = [...new Set(classes)];
  return figure(`${side.tests ? "Folds" : "Split"} of ${counted(n, "sample")}`, bottom + 18,
    parts.map(([name, members], k) => [
      text(LEFT - 6, ROW * k + 12, name, "end"),
      svg("rect", { class: "rule", x: LEFT, y: ROW * k, width: WIDTH - LEFT, height: ROW - 4 }),
      members.filter((i) => i >= 0 && i < n).map((i) => {
        const shared = others[k]?.[1].includes(i), x = LEFT + i * step + gap, width = step - 2 * gap;
        const style = `${colourOf(classes ? groups.indexOf(classes[i]) : 0)};stroke:none;opacity:${shared ? 0.35 : 1}`;
        return svg("rect", { class: shared ? "cluster" : "cluster moved", style, x, width, y: ROW * k + (shared ? 4 : 0), height: shared ? 8 : 16 });
      }),
    ]),
    n <= 16 ? range(n).map((i) => text(LEFT + (i + 0.5) * step, bottom + 11, i))
      : [text(LEFT, bottom + 11, "sample 0", "start"), text(WIDTH, bottom + 11, n - 1, "end")]);
}

function picture(shown) {
  const { request } = shown, classes = request.y ?? request.stratify;
  return {
    parts: [
      sides(shown, (side, _, other) => folds(side, other, request.n_samples ?? classes.length, classes)),
      note("A tall, solid block is a sample that the other answer puts elsewhere. With none, only the order differs.",
        classes && " Each class has its own colour.", partsOf(shown.expected).length > MOST_FOLDS && ` The first ${MOST_FOLDS} folds are shown.`),
    ],
  };
}
