using LodestarPort.Numerics;
using static LodestarPort.Centroids.Vectors;

namespace LodestarPort.Centroids;

public sealed record KMeansResult(int[] Labels, double[][] Centres, double Inertia, int Rounds);

/// <summary>scikit-learn's KMeans, as docs/spec-k-means.md gives it.</summary>
public static class KMeans
{
    public static KMeansResult Fit(double[][] samples, KMeansOptions options, double[]? sampleWeight)
    {
        Checks.RequireFiniteTable(samples, "samples");
        double[] weights = Checks.WeightsOrOnes(sampleWeight, samples.Length);
        options.Validate(samples, weights);

        double[] mean = ColumnMeans(samples);
        double[][] x = Centre(samples);
        double threshold = options.Tol * Array.ConvertAll(x, Length2).Mean() / mean.Length;
        var seeding = new Seeding(x, weights, new RandomState(options.Seed));
        var rounds = new Rounds(x, weights, options.Algorithm);
        var best = Enumerable.Range(0, options.RunCount)
            .Select(_ => rounds.Run(FirstCentres(), options.MaxIter, threshold))
            .Aggregate((kept, later) => IsBetter(later, kept) ? later : kept);
        return best with { Centres = Array.ConvertAll(best.Centres, centre => Add(centre, mean)) };

        double[][] Centre(double[][] rows) => Array.ConvertAll(rows, row => Subtract(row, mean));

        double[][] FirstCentres() => options switch
        {
            { Centres: { } given } => Centre(given),
            { Init: Init.Random } => seeding.Random(options.ClusterCount),
            _ => seeding.PlusPlus(options.ClusterCount),
        };
    }

    private static double[] ColumnMeans(double[][] samples) => samples[0].Length == 1
        ? [Array.ConvertAll(samples, sample => sample[0]).Mean()]
        : Array.ConvertAll(samples.Aggregate(Add), sum => sum / samples.Length);

    private static bool IsBetter(KMeansResult later, KMeansResult kept) =>
        later.Inertia < kept.Inertia && later.Labels.Zip(kept.Labels).Distinct().Count() > later.Labels.Distinct().Count();
}
