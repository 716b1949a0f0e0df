using LodestarPort.Clustering;
using LodestarPort.Distances;

namespace LodestarPort.Adapter;

/// <summary>scikit-learn's names for linkages and metrics.</summary>
internal static class Names
{
    public static Linkage ToLinkage(string name) => name switch
    {
        "ward" => Linkage.Ward,
        "complete" => Linkage.Complete,
        "average" => Linkage.Average,
        "single" => Linkage.Single,
        _ => throw new NotSupportedException($"linkage {name}"),
    };

    public static Metric ToMetric(string name) => name switch
    {
        "euclidean" or "l2" => Metric.Euclidean,
        "sqeuclidean" => Metric.SquaredEuclidean,
        "manhattan" or "cityblock" or "l1" => Metric.Manhattan,
        "chebyshev" => Metric.Chebyshev,
        "hamming" => Metric.Hamming,
        "jaccard" => Metric.Jaccard,
        "cosine" => Metric.Cosine,
        "precomputed" => Metric.Precomputed,
        _ => throw new NotSupportedException($"metric {name}"),
    };
}
