using System.Numerics;
using System.Runtime.CompilerServices;
using LodestarPort.Distances;

namespace LodestarPort.Clustering;

/// <summary>Prim's algorithm, for single linkage, in linear memory.</summary>
internal static class SpanningTree
{
    public static Merge[] FindMerges(SampleSet samples)
    {
        var merges = new Merge[samples.Count - 1];
        var reach = new double[samples.Count];
        Array.Fill(reach, double.PositiveInfinity);

        // The samples still outside stay packed at the lowest positions, which also index reach.
        int next = 0;
        for (int k = 0; k < merges.Length; k++)
        {
            int outside = merges.Length - k;
            samples.Swap(next, outside);
            reach[next] = reach[outside];
            next = RelaxAndFindNearest(samples, samples.DistancesToEarlier(outside), reach);
            merges[k] = new Merge(samples.SampleAt(outside), samples.SampleAt(next), reach[next]);
        }

        return merges;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static int RelaxAndFindNearest(SampleSet samples, ReadOnlySpan<double> distances, Span<double> reach)
    {
        int nearest = 0;
        double least = double.PositiveInfinity;
        for (int start = 0; start < distances.Length; start += Vector<double>.Count)
        {
            int end = start + Vector<double>.Count;
            if (end <= distances.Length && ChangesNothing(new(distances[start..end]), new(reach[start..end]), least))
            {
                continue;
            }

            for (int p = start; p < Math.Min(end, distances.Length); p++)
            {
                if (distances[p] < reach[p])
                {
                    reach[p] = distances[p];
                }

                // Positions are shuffled, and a tie goes to the lowest sample.
                if (reach[p] < least || (reach[p] == least && samples.SampleAt(p) < samples.SampleAt(nearest)))
                {
                    (nearest, least) = (p, reach[p]);
                }
            }
        }

        return nearest;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool ChangesNothing(Vector<double> distances, Vector<double> reach, double least) =>
        Vector.GreaterThanOrEqualAll(distances, reach) && Vector.GreaterThanAll(reach, new Vector<double>(least));
}
