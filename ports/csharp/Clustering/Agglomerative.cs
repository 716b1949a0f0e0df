using LodestarPort.Distances;

namespace LodestarPort.Clustering;

/// <summary>A whole tree, in which row k of n - 1 creates node n + k, and its cut.</summary>
public sealed record ClusteringResult(Merge[] Tree, int[] Labels, int ClusterCount);

/// <summary>scikit-learn's AgglomerativeClustering, bit for bit, as docs/spec.md gives it.</summary>
public static class Agglomerative
{
    /// <exception cref="InvalidInputException">The specification refuses the input.</exception>
    /// <exception cref="NotSupportedException">The distances do not fit in one array.</exception>
    public static ClusteringResult Fit(double[][] samples, Linkage linkage, Metric metric, Cut cut)
    {
        if (Refusals.Find(samples, linkage, metric, cut) is { } reason)
        {
            throw new InvalidInputException(reason);
        }

        var set = SampleSet.Create(samples, metric);
        var merges = linkage switch
        {
            Linkage.Ward => Chain<WardUpdate>.FindMerges(set),
            Linkage.Complete => Chain<CompleteUpdate>.FindMerges(set),
            Linkage.Average => Chain<AverageUpdate>.FindMerges(set),
            Linkage.Single => SpanningTree.FindMerges(set),
            _ => throw new ArgumentOutOfRangeException(nameof(linkage)),
        };
        bool smallerFirst = linkage != Linkage.Single
            || metric is Metric.SquaredEuclidean or Metric.Cosine or Metric.Correlation or Metric.Precomputed;
        var tree = Tree.Build(merges, smallerFirst);
        int clusterCount = cut.CountClusters(tree);
        return new ClusteringResult(tree, Tree.Label(tree, clusterCount), clusterCount);
    }
}
