using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using LodestarPort.Distances;

namespace LodestarPort.Clustering;

/// <summary>The nearest-neighbour chain, for ward, complete and average linkage.</summary>
internal sealed class Chain<TUpdate>
    where TUpdate : struct, IUpdate
{
    private const int None = -1;

    private readonly DistanceMatrix _distances;
    private readonly double[] _sizes;
    private readonly List<int> _chain = [];

    // Ascending, because ties go to the lowest slot.
    private readonly List<int> _occupied;

    private Chain(SampleSet samples)
    {
        _distances = new DistanceMatrix(samples);
        _occupied = Enumerable.Range(0, samples.Count).ToList();
        _sizes = new double[samples.Count];
        Array.Fill(_sizes, 1);
    }

    public static Merge[] FindMerges(SampleSet samples)
    {
        var chain = new Chain<TUpdate>(samples);
        var merges = new Merge[samples.Count - 1];
        for (int k = 0; k < merges.Length; k++)
        {
            merges[k] = chain.PopMutualNeighbours();
            chain.Join(merges[k]);
        }

        return merges;
    }

    private Merge PopMutualNeighbours()
    {
        if (_chain.Count == 0)
        {
            _chain.Add(_occupied[0]);
        }

        while (true)
        {
            int tip = _chain[^1];
            int previous = _chain.Count > 1 ? _chain[^2] : None;
            int nearest = FindNearest(tip, previous);
            if (nearest == previous)
            {
                _chain.RemoveRange(_chain.Count - 2, 2);
                return new Merge(Math.Min(tip, nearest), Math.Max(tip, nearest), _distances[tip, nearest]);
            }

            _chain.Add(nearest);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private int FindNearest(int tip, int previous)
    {
        var distances = _distances;
        int nearest = previous;
        double least = previous == None ? double.PositiveInfinity : distances[tip, previous];
        foreach (int i in CollectionsMarshal.AsSpan(_occupied))
        {
            if (i != tip && distances[tip, i] < least)
            {
                (nearest, least) = (i, distances[tip, i]);
            }
        }

        return nearest;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void Join(Merge merge)
    {
        var distances = _distances;
        var (x, y, dxy) = merge;
        var (nx, ny) = (_sizes[x], _sizes[y]);
        _occupied.Remove(x);
        foreach (int i in CollectionsMarshal.AsSpan(_occupied))
        {
            if (i == y)
            {
                continue;
            }

            ref double dy = ref distances[y, i];
            dy = TUpdate.Apply(distances[x, i], dy, dxy, nx, ny, _sizes[i]);
            if (!double.IsFinite(dy))
            {
                throw new InvalidInputException("The distance between two clusters is not finite.");
            }
        }

        _sizes[y] = nx + ny;
    }
}
