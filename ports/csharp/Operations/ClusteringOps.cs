using LodestarPort.Adapter;
using LodestarPort.Centroids;
using LodestarPort.Clustering;

namespace LodestarPort.Operations;

/// <summary>The messages of agglomerative clustering, DBSCAN and K-means.</summary>
internal static class ClusteringOps
{
    public static Reply Agglomerative(Request request)
    {
        request.Allow("samples", "linkage", "metric", "n_clusters", "distance_threshold");
        var linkage = Names.ToLinkage(request.Text("linkage") ?? throw Request.Missing("linkage"));
        string name = request.Text("metric") ?? throw Request.Missing("metric");
        var metric = Names.ToMetric(name) ?? throw new NotSupportedException($"metric {name}");
        var cut = (request.Integer("n_clusters"), request.Number("distance_threshold")) switch
        {
            ({ } count, null) => Cut.Into(count),
            (null, { } threshold) => Cut.At(threshold),
            _ => throw new InvalidInputException("Give one of n_clusters and distance_threshold."),
        };
        var fit = Clustering.Agglomerative.Fit(request.Rows("samples"), linkage, metric, cut);
        return new Reply
        {
            ["children"] = Array.ConvertAll(fit.Tree, merge => new[] { merge.Left, merge.Right }),
            ["distances"] = Array.ConvertAll(fit.Tree, merge => merge.Height),
            ["labels"] = fit.Labels,
            ["n_clusters"] = fit.ClusterCount,
        };
    }

    public static Reply Dbscan(Request request)
    {
        request.Allow("samples", "eps", "min_samples", "metric", "sample_weight");
        var fit = Density.Dbscan.Fit(
            request.Rows("samples"),
            request.Number("eps") ?? 0.5,
            request.Integer("min_samples") ?? 5,
            Names.ToMetric(request.Text("metric") ?? "euclidean") ?? throw new InvalidInputException("Unknown metric."),
            request.Numbers("sample_weight"));
        return new Reply { ["labels"] = fit.Labels, ["core_sample_indices"] = fit.CoreSamples };
    }

    public static Reply KMeans(Request request)
    {
        request.Allow("samples", "n_clusters", "init", "n_init", "max_iter", "tol", "algorithm", "random_state", "sample_weight");
        bool given = request.IsTable("init");
        var options = new KMeansOptions(
            request.Integer("n_clusters") ?? 8,
            given ? default : Names.ToInit(request.Text("init") ?? "k-means++"),
            given ? request.Rows("init") : null,
            request.IsText("n_init") && request.Text("n_init") == "auto" ? null : request.Integer("n_init"),
            request.Integer("max_iter") ?? 300,
            request.Number("tol") ?? 1e-4,
            Names.ToAlgorithm(request.Text("algorithm") ?? "lloyd"),
            request.Long("random_state"));
        var fit = Centroids.KMeans.Fit(request.Rows("samples"), options, request.Numbers("sample_weight"));
        return new Reply
        {
            ["labels"] = fit.Labels,
            ["cluster_centers"] = fit.Centres,
            ["inertia"] = fit.Inertia,
            ["n_iter"] = fit.Rounds,
        };
    }
}
