namespace LodestarPort;

/// <summary>Refusals that several operations share.</summary>
internal static class Checks
{
    public static void RequireFiniteTable(double[][] rows, string name)
    {
        Require(rows.Length > 0 && rows[0].Length > 0, $"{name} is empty.");
        Require(rows.All(row => row.Length == rows[0].Length), $"The rows of {name} differ in length.");
        Require(rows.All(row => Array.TrueForAll(row, double.IsFinite)), $"{name} holds NaN or an infinity.");
    }

    public static double[] WeightsOrOnes(double[]? weights, int count)
    {
        Require(count > 0, "There are no samples.");
        weights ??= Enumerable.Repeat(1.0, count).ToArray();
        Require(weights.Length == count, "sample_weight needs one number for each sample.");
        Require(weights.All(double.IsFinite), "sample_weight holds NaN or an infinity.");
        Require(weights.Any(weight => weight != 0), "sample_weight is all zeros.");
        return weights;
    }
}
