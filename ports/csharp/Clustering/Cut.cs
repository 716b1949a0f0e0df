namespace LodestarPort.Clustering;

/// <summary>Where to cut a tree: into a number of clusters, or at a height.</summary>
public abstract class Cut
{
    private Cut()
    {
    }

    public static Cut Into(int clusterCount) => new ByCount(clusterCount);

    public static Cut At(double threshold) => new ByThreshold(threshold);

    internal abstract string? FindRefusal(int sampleCount);

    internal abstract int CountClusters(Merge[] tree);

    private sealed class ByCount(int count) : Cut
    {
        internal override string? FindRefusal(int sampleCount) =>
            count >= 1 && count <= sampleCount ? null : $"n_clusters must be from 1 to {sampleCount}.";

        internal override int CountClusters(Merge[] tree) => count;
    }

    private sealed class ByThreshold(double threshold) : Cut
    {
        internal override string? FindRefusal(int sampleCount) =>
            threshold >= 0 && double.IsFinite(threshold) ? null : "distance_threshold must be finite and at least 0.";

        internal override int CountClusters(Merge[] tree) => 1 + tree.Count(merge => merge.Height >= threshold);
    }
}
