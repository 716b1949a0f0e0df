// The candidates around the first on which the answers part, with their scores and the winner.

const MOST_CANDIDATES = 8;
const BY_CANDIDATE = ["params", "mean_test_score", "rank_test_score"];

function picture(shown) {
  const { expected, answer } = shown, fields = BY_CANDIDATE.filter((name) => name in expected);
  const differs = (name, i) => !mismatches(shown, expected[name][i], answer[name][i], "").next().done;
  const all = range(Math.max(expected[fields[0]].length, answer[fields[0]].length));
  const first = all.find((i) => fields.some((name) => differs(name, i))) ?? expected.best_index ?? 0;
  const some = all.slice(Math.max(0, first - 1)).slice(0, MOST_CANDIDATES);
  const value = (one) => (typeof one === "object" ? Object.entries(one).map((entry) => entry.join("=")).join(", ") : written(one));
  const candidates = (side) => table(["", ...fields.map((name) => name.split("_")[0])], some.map((i) => [
    `${i === side.best_index ? "★ " : ""}${i}`,
    ...fields.map((name) => html("td", { class: differs(name, i) ? "differs" : "" }, value(side[name][i]))),
  ]));
  return {
    parts: [
      sides(shown, (side) => [candidates(side), "best_index" in side && note(`★ Candidate ${side.best_index} wins.`)]),
      some.length < all.length && note(`${some.length} of ${counted(all.length, "candidate")}.`),
      "mean_test_score" in expected && headed("Mean scores", pairedValues(shown, expected.mean_test_score, answer.mean_test_score, "candidate")),
    ],
  };
}
