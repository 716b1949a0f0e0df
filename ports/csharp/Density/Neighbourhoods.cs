using LodestarPort.Distances;
using LodestarPort.Numerics;

namespace LodestarPort.Density;

/// <summary>The samples within eps of each sample, found when asked for.</summary>
internal sealed class Neighbourhoods
{
    private readonly int _count;
    private readonly Func<int, int, bool> _reaches;

    public Neighbourhoods(double[][] samples, double eps, Metric metric)
    {
        Checks.RequireFiniteTable(samples, "samples");
        Require(eps > 0 && double.IsFinite(eps), "eps must be finite and above 0.");
        if (metric == Metric.Precomputed)
        {
            Require(samples[0].Length == samples.Length, "A precomputed matrix must be square.");
            Require(samples.All(row => row.Min() >= 0), "A precomputed distance is negative.");
        }

        _count = samples.Length;
        _reaches = metric switch
        {
            Metric.Euclidean => (i, j) => Gaps(i, j).Select(gap => gap * gap).PlainSum() <= eps * eps,
            Metric.Manhattan => (i, j) => Gaps(i, j).PlainSum() <= eps,
            Metric.Chebyshev => (i, j) => Gaps(i, j).Max() <= eps,
            Metric.Precomputed => (i, j) => samples[i][j] <= eps,
            _ => throw new NotSupportedException($"DBSCAN with the metric {metric}"),
        };

        IEnumerable<double> Gaps(int i, int j) => samples[i].Zip(samples[j], (a, b) => Math.Abs(a - b));
    }

    public IEnumerable<int> Of(int sample) => Enumerable.Range(0, _count).Where(j => _reaches(sample, j));
}
