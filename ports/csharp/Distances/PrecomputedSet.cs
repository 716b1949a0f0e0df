namespace LodestarPort.Distances;

/// <summary>Distances read from the upper triangle of a square matrix.</summary>
internal sealed class PrecomputedSet(double[][] matrix) : SampleSet(matrix.Length)
{
    protected override void Measure(int position, Span<double> distances)
    {
        int i = SampleAt(position);
        for (int p = 0; p < position; p++)
        {
            int j = SampleAt(p);
            distances[p] = matrix[Math.Min(i, j)][Math.Max(i, j)];
        }
    }
}
