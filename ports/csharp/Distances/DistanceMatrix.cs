namespace LodestarPort.Distances;

/// <summary>A symmetric matrix without a diagonal, kept as its lower triangle.</summary>
internal readonly struct DistanceMatrix
{
    // The most samples whose triangle fits in one array.
    private const int MaxSamples = 65_536;

    private readonly double[] _cells;

    public DistanceMatrix(SampleSet samples)
    {
        if (samples.Count > MaxSamples)
        {
            throw new NotSupportedException($"more than {MaxSamples} samples, except under single linkage");
        }

        _cells = GC.AllocateUninitializedArray<double>(RowStart(samples.Count));
        for (int i = 1; i < samples.Count; i++)
        {
            samples.DistancesToEarlier(i).CopyTo(_cells.AsSpan(RowStart(i)));
        }
    }

    public ref double this[int i, int j] => ref _cells[i > j ? RowStart(i) + j : RowStart(j) + i];

    private static int RowStart(int row) => (int)((uint)row * (uint)(row - 1) / 2);
}
