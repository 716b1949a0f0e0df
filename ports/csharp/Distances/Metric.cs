namespace LodestarPort.Distances;

/// <summary>How the distance between two samples is measured.</summary>
public enum Metric
{
    Euclidean,
    SquaredEuclidean,
    Manhattan,
    Chebyshev,
    Hamming,
    Jaccard,
    Cosine,
    Correlation,
    Precomputed,
}
