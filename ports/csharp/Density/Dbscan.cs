using LodestarPort.Distances;
using LodestarPort.Numerics;

namespace LodestarPort.Density;

public sealed record DbscanResult(int[] Labels, int[] CoreSamples);

/// <summary>scikit-learn's DBSCAN, as docs/spec-dbscan.md gives it.</summary>
public static class Dbscan
{
    private const int Noise = -1;

    public static DbscanResult Fit(double[][] samples, double eps, int minSamples, Metric metric, double[]? sampleWeight)
    {
        Require(minSamples >= 1, "min_samples must be at least 1.");
        var neighbourhoods = new Neighbourhoods(samples, eps, metric);
        double[] weights = Checks.WeightsOrOnes(sampleWeight, samples.Length);
        int[] core = Enumerable.Range(0, samples.Length)
            .Where(i => neighbourhoods.Of(i).Select(j => weights[j]).PlainSum() >= minSamples)
            .ToArray();
        return new DbscanResult(Grow(neighbourhoods, core, samples.Length), core);
    }

    private static int[] Grow(Neighbourhoods neighbourhoods, int[] core, int count)
    {
        int[] labels = Enumerable.Repeat(Noise, count).ToArray();
        var isCore = core.ToHashSet();
        int cluster = 0;
        foreach (int seed in core.Where(i => labels[i] == Noise))
        {
            labels[seed] = cluster;
            var waiting = new Stack<int>([seed]);
            while (waiting.TryPop(out int i))
            {
                foreach (int j in neighbourhoods.Of(i).Where(j => labels[j] == Noise))
                {
                    labels[j] = cluster;
                    if (isCore.Contains(j))
                    {
                        waiting.Push(j);
                    }
                }
            }

            cluster++;
        }

        return labels;
    }
}
