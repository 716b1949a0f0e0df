using LodestarPort.Numerics;
using static LodestarPort.Centroids.Vectors;

namespace LodestarPort.Centroids;

/// <summary>Draws first centres from the centred samples, by weight.</summary>
internal sealed class Seeding(double[][] x, double[] weights, RandomState stream)
{
    public double[][] Random(int count)
    {
        double[] chances = Chances();
        List<int> chosen = [];
        while (chosen.Count < count)
        {
            int[] drawn = Enumerable.Range(0, count - chosen.Count).Select(_ => Draw(chances)).ToArray();
            chosen.AddRange(drawn.Distinct());
            chosen.ForEach(i => chances[i] = 0);
        }

        return chosen.Select(i => x[i]).ToArray();
    }

    public double[][] PlusPlus(int count)
    {
        List<double[]> centres = [x[Draw(Chances())]];
        double[] closest = Array.ConvertAll(x, sample => Gap(sample, centres[0]));
        while (centres.Count < count)
        {
            double[] running = closest.Zip(weights, (gap, weight) => gap * weight).RunningTotals();
            var best = Enumerable.Range(0, 2 + (int)Math.Log(count))
                .Select(_ => stream.RandomSample() * running[^1])
                .Select(target => x[Array.FindIndex(running, total => total >= target)])
                .MinBy(trial => Dot(Closer(closest, trial), weights))!;
            centres.Add(best);
            closest = Closer(closest, best);
        }

        return centres.ToArray();
    }

    private static double Gap(double[] a, double[] b)
    {
        double both = Length2(a) + Length2(b);
        double gap = both - 2 * Dot(a, b);
        return gap < 1e-8 * both ? Distance2(a, b) : gap;
    }

    private double[] Closer(double[] closest, double[] centre) =>
        closest.Zip(x, (gap, sample) => Math.Min(gap, Gap(sample, centre))).ToArray();

    private double[] Chances()
    {
        double total = weights.PairwiseSum();
        return Array.ConvertAll(weights, weight => weight / total);
    }

    private int Draw(double[] chances)
    {
        double[] running = chances.RunningTotals();
        double u = stream.RandomSample();
        return Array.FindIndex(running, total => total / running[^1] > u);
    }
}
