// scikit.js's trainTestSplit and KFold.

const { createInterface } = require("node:readline");
const tf = require("@tensorflow/tfjs-core");
require("@tensorflow/tfjs-backend-cpu");
const sk = require("scikitjs");

sk.setBackend(tf);
const indices = (n) => Array.from({ length: n }, (_, i) => i);

function split({ n_samples, test_size, train_size, shuffle, random_state, stratify }) {
  if (!shuffle || stratify) return { unsupported: "trainTestSplit always shuffles, without classes" };
  const rows = indices(n_samples);
  const [train, test] = sk.trainTestSplit(rows, rows, test_size, train_size, random_state);
  return { train, test };
}

function folds({ n_samples, n_splits, shuffle, random_state }) {
  const splitter = new sk.KFold({ nSplits: n_splits, shuffle, randomState: random_state });
  const splits = splitter.split(indices(n_samples).map((i) => [i]));
  return { tests: Array.from(splits, ({ testIndex }) => testIndex.arraySync()) };
}

function answer(request) {
  const call = { train_test_split: split, k_fold: folds }[request.op];
  try {
    return call ? call(request) : { unsupported: `scikit.js has no ${request.op}` };
  } catch (error) {
    return { error: String(error) };
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
});
