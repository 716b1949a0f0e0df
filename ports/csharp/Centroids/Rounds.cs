using LodestarPort.Numerics;
using static LodestarPort.Centroids.Vectors;

namespace LodestarPort.Centroids;

/// <summary>Assigns the centred samples and moves the centres, until a run stops.</summary>
internal sealed class Rounds(double[][] x, double[] weights, Algorithm algorithm)
{
    public KMeansResult Run(double[][] centres, int maxIter, double threshold)
    {
        int[]? before = null;
        for (int round = 1; ; round++)
        {
            int[] labels = Assign(centres, before);
            var old = centres;
            centres = Update(old, labels);
            if (before is not null && labels.SequenceEqual(before))
            {
                return Finish(labels, centres, round);
            }

            var shifts = centres.Zip(old, (a, b) => Math.Sqrt(Distance2(a, b)));
            if (shifts.Select(shift => shift * shift).PairwiseSum() <= threshold || round == maxIter)
            {
                return Finish(Assign(centres, labels), centres, round);
            }

            before = labels;
        }
    }

    private KMeansResult Finish(int[] labels, double[][] centres, int rounds) =>
        new(labels, centres, Dot(DistancesToOwn(centres, labels), weights), rounds);

    private double[] DistancesToOwn(double[][] centres, int[] labels) =>
        x.Zip(labels, (sample, label) => Distance2(sample, centres[label])).ToArray();

    private int[] Assign(double[][] centres, int[]? before) =>
        x.Select((sample, i) => Nearest(sample, centres, algorithm == Algorithm.Elkan ? before?[i] ?? 0 : 0)).ToArray();

    private int Nearest(double[] sample, double[][] centres, int favourite)
    {
        double[] costs = Array.ConvertAll(centres, centre => algorithm == Algorithm.Elkan
            ? Math.Sqrt(Distance2(sample, centre))
            : Length2(centre) - 2 * Dot(sample, centre));
        double least = costs.Min();
        return least < costs[favourite] ? Array.IndexOf(costs, least) : favourite;
    }

    private double[][] Update(double[][] old, int[] labels)
    {
        double[][] sums = Array.ConvertAll(old, centre => new double[centre.Length]);
        var masses = new double[old.Length];
        for (int i = 0; i < x.Length; i++)
        {
            sums[labels[i]] = Add(sums[labels[i]], Scale(x[i], weights[i]));
            masses[labels[i]] += weights[i];
        }

        FillEmpty(sums, masses, labels, DistancesToOwn(old, labels));
        int heaviest = Array.IndexOf(masses, masses.Max());
        return masses.Select((mass, j) => mass == 0 ? heaviest : j).Select(j => Scale(sums[j], 1 / masses[j])).ToArray();
    }

    private void FillEmpty(double[][] sums, double[] masses, int[] labels, double[] distances)
    {
        if (distances.Max() == 0)
        {
            return;
        }

        int[] empty = Enumerable.Range(0, masses.Length).Where(j => masses[j] == 0).ToArray();
        foreach (var (cluster, i) in empty.Zip(Enumerable.Range(0, x.Length).OrderByDescending(i => distances[i])))
        {
            double[] share = Scale(x[i], weights[i]);
            sums[labels[i]] = Subtract(sums[labels[i]], share);
            sums[cluster] = share;
            masses[cluster] = weights[i];
            masses[labels[i]] -= weights[i];
        }
    }
}
