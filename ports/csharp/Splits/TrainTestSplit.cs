using LodestarPort.Numerics;

namespace LodestarPort.Splits;

public sealed record Split(int[] Train, int[] Test);

/// <summary>scikit-learn's train_test_split, as docs/spec-splits.md gives it.</summary>
public static class TrainTestSplit
{
    /// <summary>A size is a count if it is whole, and otherwise a share.</summary>
    public static Split Of(int n, double? testSize, double? trainSize, bool shuffle, long? seed, Label[]? stratify)
    {
        var stream = new RandomState(seed);
        var (train, test) = Sizes(n, trainSize is null ? testSize ?? 0.25 : testSize, trainSize);
        if (stratify is not null)
        {
            Require(shuffle, "A stratified split must be shuffled.");
            Require(stratify.Length == n, "stratify needs one label for each sample.");
            return Stratified(stratify, train, test, stream);
        }

        int[] order = shuffle ? stream.Permutation(Enumerable.Range(0, n)) : Enumerable.Range(0, n).ToArray();
        return shuffle
            ? new Split(order[test..(test + train)], order[..test])
            : new Split(order[..train], order[train..(train + test)]);
    }

    private static (int Train, int Test) Sizes(int n, double? testSize, double? trainSize)
    {
        Require(!(testSize < 1 && trainSize < 1 && testSize + trainSize > 1), "The shares add up to more than 1.");
        int? givenTest = ToCount(testSize, Math.Ceiling);
        int train = ToCount(trainSize, Math.Floor) ?? n - givenTest!.Value;
        int test = givenTest ?? n - train;
        Require(train > 0, "No sample is left to train on.");
        Require(train <= n - test, "The two sides need more samples than there are.");
        return (train, test);

        int? ToCount(double? given, Func<double, double> round)
        {
            if (given is not { } size)
            {
                return null;
            }

            bool isCount = double.IsInteger(size);
            Require(size > 0 && size < (isCount ? n : 1), "A size must leave samples on both sides.");
            return (int)(isCount ? size : round(size * n));
        }
    }

    private static Split Stratified(Label[] labels, int trainCount, int testCount, RandomState stream)
    {
        var members = Enumerable.Range(0, labels.Length).ToLookup(i => labels[i]);
        int[][] classes = Array.ConvertAll(Label.Present(labels), label => members[label].ToArray());
        int[] counts = Array.ConvertAll(classes, samples => samples.Length);
        Require(counts.Min() > 1, "A class has only one member.");
        Require(Math.Min(trainCount, testCount) >= classes.Length, "A side is smaller than the number of classes.");

        int[] trainQuotas = Quotas(counts, trainCount, stream);
        int[] testQuotas = Quotas(counts.Zip(trainQuotas, (count, taken) => count - taken).ToArray(), testCount, stream);
        List<int> train = [], test = [];
        for (int c = 0; c < classes.Length; c++)
        {
            int[] order = stream.Permutation(classes[c]);
            train.AddRange(order.Take(trainQuotas[c]));
            test.AddRange(order.Skip(trainQuotas[c]).Take(testQuotas[c]));
        }

        return new Split(stream.Permutation(train), stream.Permutation(test));
    }

    private static int[] Quotas(int[] counts, int draws, RandomState stream)
    {
        double total = counts.Sum();
        double[] shares = Array.ConvertAll(counts, count => count / total * draws);
        int[] quotas = Array.ConvertAll(shares, share => (int)share);
        var ties = Enumerable.Range(0, counts.Length).ToLookup(c => shares[c] - quotas[c]);
        foreach (var tied in ties.OrderByDescending(tied => tied.Key).TakeWhile(_ => quotas.Sum() < draws))
        {
            foreach (int c in stream.Permutation(tied).Take(draws - quotas.Sum()))
            {
                quotas[c]++;
            }
        }

        return quotas;
    }
}
