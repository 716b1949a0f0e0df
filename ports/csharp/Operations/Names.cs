using LodestarPort.Centroids;
using LodestarPort.Classification;
using LodestarPort.Clustering;
using LodestarPort.Distances;

namespace LodestarPort.Operations;

/// <summary>scikit-learn's names for the values of options.</summary>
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

    public static Metric? ToMetric(string name) => name switch
    {
        "euclidean" or "l2" => Metric.Euclidean,
        "sqeuclidean" => Metric.SquaredEuclidean,
        "manhattan" or "cityblock" or "l1" => Metric.Manhattan,
        "chebyshev" => Metric.Chebyshev,
        "hamming" => Metric.Hamming,
        "jaccard" => Metric.Jaccard,
        "cosine" => Metric.Cosine,
        "correlation" => Metric.Correlation,
        "precomputed" => Metric.Precomputed,
        _ => null,
    };

    public static Init ToInit(string name) => name switch
    {
        "k-means++" => Init.KMeansPlusPlus,
        "random" => Init.Random,
        _ => throw new InvalidInputException($"Unknown init: {name}."),
    };

    public static Algorithm ToAlgorithm(string name) => name switch
    {
        "lloyd" => Algorithm.Lloyd,
        "elkan" => Algorithm.Elkan,
        _ => throw new InvalidInputException($"Unknown algorithm: {name}."),
    };

    public static Average ToAverage(string name) => name switch
    {
        "binary" => Average.Binary,
        "none" => Average.None,
        "micro" => Average.Micro,
        "macro" => Average.Macro,
        "weighted" => Average.Weighted,
        "samples" => Average.Samples,
        _ => throw new InvalidInputException($"Unknown average: {name}."),
    };
}
