namespace LodestarPort.Centroids;

public enum Algorithm
{
    Lloyd,
    Elkan,
}

public enum Init
{
    KMeansPlusPlus,
    Random,
}

/// <summary>Given <paramref name="Centres"/> stand in for <paramref name="Init"/>. Null runs mean "auto".</summary>
public sealed record KMeansOptions(
    int ClusterCount, Init Init, double[][]? Centres, int? Runs, int MaxIter, double Tol, Algorithm Algorithm, long? Seed)
{
    internal int RunCount => Centres is not null ? 1 : Runs ?? (Init == Init.Random ? 10 : 1);

    internal void Validate(double[][] samples, double[] weights)
    {
        Require(ClusterCount >= 1 && ClusterCount <= samples.Length, $"n_clusters must be from 1 to {samples.Length}.");
        Require(Runs is null or >= 1 && MaxIter >= 1, "n_init and max_iter must be at least 1.");
        Require(Tol >= 0 && double.IsFinite(Tol), "tol must be finite and at least 0.");
        if (Centres is not null)
        {
            Checks.RequireFiniteTable(Centres, "init");
            Require(Centres.Length == ClusterCount && Centres[0].Length == samples[0].Length, "init must be k by d.");
            return;
        }

        Require(weights.Min() >= 0, "Samples cannot be drawn by a negative weight.");
        Require(Init != Init.Random || weights.Count(w => w > 0) >= ClusterCount, "Too few weights are above 0.");
    }
}
