using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace LodestarPort.Distances;

/// <summary>
/// Samples in a line, each of which can be measured against all before it. Sample i starts at
/// position i. Distances come a vector at a time, with one pair of samples in each lane, so every
/// sum keeps the order of the specification.
/// </summary>
internal abstract class SampleSet(int count)
{
    private readonly int[] _sampleAt = Enumerable.Range(0, count).ToArray();
    private readonly double[] _distances = new double[PaddedLength(count)];

    public int Count => _sampleAt.Length;

    public static SampleSet Create(double[][] samples, Metric metric) => metric switch
    {
        Metric.Euclidean => new FeatureSet<Euclidean>(samples),
        Metric.SquaredEuclidean => new FeatureSet<SquaredEuclidean>(samples),
        Metric.Manhattan => new FeatureSet<Manhattan>(samples),
        Metric.Chebyshev => new FeatureSet<Chebyshev>(samples),
        Metric.Hamming => new FeatureSet<Hamming>(samples),
        Metric.Jaccard => new FeatureSet<Jaccard>(samples),
        Metric.Cosine => new FeatureSet<Cosine>(Array.ConvertAll(samples, Cosine.AppendNorm)),
        Metric.Correlation => Create(Array.ConvertAll(samples, Cosine.Centre), Metric.Cosine),
        Metric.Precomputed => new PrecomputedSet(samples),
        _ => throw new ArgumentOutOfRangeException(nameof(metric)),
    };

    /// <summary>Rounds a length up to whole vectors.</summary>
    public static int PaddedLength(int length) =>
        (length + Vector<double>.Count - 1) / Vector<double>.Count * Vector<double>.Count;

    public int SampleAt(int position) => _sampleAt[position];

    public virtual void Swap(int p, int q) => (_sampleAt[p], _sampleAt[q]) = (_sampleAt[q], _sampleAt[p]);

    /// <summary>The distances to all lower positions, valid until the next call.</summary>
    public ReadOnlySpan<double> DistancesToEarlier(int position)
    {
        var padded = _distances.AsSpan(0, PaddedLength(position));
        Measure(position, padded);
        padded[position..].Clear();
        return AllFinite(padded)
            ? padded[..position]
            : throw new InvalidInputException("The distance between two samples is not finite.");
    }

    /// <summary>Fills whole vectors. Entries from <paramref name="position"/> on are ignored.</summary>
    protected abstract void Measure(int position, Span<double> distances);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static bool AllFinite(ReadOnlySpan<double> padded)
    {
        var infinity = new Vector<double>(double.PositiveInfinity);
        var finite = Vector<long>.AllBitsSet;
        foreach (var values in MemoryMarshal.Cast<double, Vector<double>>(padded))
        {
            finite &= Vector.LessThan(Vector.Abs(values), infinity);
        }

        return finite == Vector<long>.AllBitsSet;
    }
}
