using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace LodestarPort.Distances;

/// <summary>Distances computed from features.</summary>
internal sealed class FeatureSet<TFormula> : SampleSet
    where TFormula : struct, IFormula
{
    private readonly double[][] _rows;

    // The rows again, in blocks of one sample a lane and one vector a feature.
    private readonly double[] _blocks;

    public FeatureSet(double[][] rows)
        : base(rows.Length)
    {
        _rows = rows;
        _blocks = new double[checked(PaddedLength(Count) * rows[0].Length)];
        for (int position = 0; position < Count; position++)
        {
            CopyToLane(position);
        }
    }

    public override void Swap(int p, int q)
    {
        base.Swap(p, q);
        CopyToLane(p);
        CopyToLane(q);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    protected override void Measure(int position, Span<double> distances)
    {
        ReadOnlySpan<double> row = _rows[SampleAt(position)];
        var blocks = MemoryMarshal.Cast<double, Vector<double>>(_blocks.AsSpan());
        var results = MemoryMarshal.Cast<double, Vector<double>>(distances);
        for (int block = 0; block < results.Length; block++)
        {
            results[block] = TFormula.Measure(row, blocks.Slice(block * row.Length, row.Length));
        }
    }

    private void CopyToLane(int position)
    {
        double[] row = _rows[SampleAt(position)];
        var (block, lane) = Math.DivRem(position, Vector<double>.Count);
        for (int f = 0; f < row.Length; f++)
        {
            _blocks[(block * row.Length + f) * Vector<double>.Count + lane] = row[f];
        }
    }
}
