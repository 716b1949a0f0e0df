namespace LodestarPort.Numerics;

/// <summary>The orders of addition in docs/spec-sums.md.</summary>
internal static class Sums
{
    public static double PairwiseSum(this IEnumerable<double> terms) => Pairwise(terms.ToArray());

    public static double Mean(this double[] terms) => Pairwise(terms) / terms.Length;

    public static double WeightedMean(this double[] terms, double[] weights) =>
        terms.Zip(weights, (term, weight) => term * weight).PairwiseSum() / Pairwise(weights);

    public static double PlainSum(this IEnumerable<double> terms) => terms.Aggregate(0.0, (sum, term) => sum + term);

    public static double[] RunningTotals(this IEnumerable<double> terms)
    {
        double total = 0;
        return terms.Select(term => total += term).ToArray();
    }

    private static double Pairwise(ReadOnlySpan<double> terms)
    {
        if (terms.Length > 128)
        {
            int half = terms.Length / 16 * 8;
            return Pairwise(terms[..half]) + Pairwise(terms[half..]);
        }

        int whole = terms.Length / 8 * 8;
        Span<double> r = stackalloc double[8];
        for (int i = 0; i < whole; i++)
        {
            r[i % 8] += terms[i];
        }

        double total = ((r[0] + r[1]) + (r[2] + r[3])) + ((r[4] + r[5]) + (r[6] + r[7]));
        foreach (double term in terms[whole..])
        {
            total += term;
        }

        return total;
    }
}
