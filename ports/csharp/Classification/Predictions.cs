using LodestarPort.Numerics;

namespace LodestarPort.Classification;

/// <summary>Predicted labels beside the true ones, and the metrics that only count them.</summary>
public sealed class Predictions
{
    public Predictions(Targets truth, Targets predicted, double[]? sampleWeight)
    {
        Require(truth.Count == predicted.Count, "y_true and y_pred differ in length.");
        Require(truth.IsTable == predicted.IsTable, "Only one of y_true and y_pred is a table.");
        Require(!truth.IsTable || truth.Present.Length == predicted.Present.Length, "The tables differ in width.");
        (Truth, Predicted, IsWeighted) = (truth, predicted, sampleWeight is not null);
        Weights = Checks.WeightsOrOnes(sampleWeight, truth.Count);
        Present = Label.Present([.. truth.Present, .. predicted.Present]);
    }

    internal Targets Truth { get; }

    internal Targets Predicted { get; }

    internal double[] Weights { get; }

    internal bool IsWeighted { get; }

    internal Label[] Present { get; }

    public double Accuracy(bool normalize)
    {
        double right = Weights.Select((weight, i) => Truth[i].SequenceEqual(Predicted[i]) ? weight : 0).PairwiseSum();
        return normalize ? right / Weights.PairwiseSum() : right;
    }

    /// <param name="normalize">"true", "pred", "all" or null.</param>
    public double[][] ConfusionMatrix(Label[]? labels, string? normalize)
    {
        Require(!Truth.IsTable, "A confusion matrix takes no tables.");
        labels ??= Present;
        Require(labels.Intersect(Truth.Present).Any(), "None of labels occurs in y_true.");
        double[][] matrix = Array.ConvertAll(labels, _ => new double[labels.Length]);
        for (int i = 0; i < Truth.Count; i++)
        {
            var (a, b) = (Array.IndexOf(labels, Truth[i][0]), Array.IndexOf(labels, Predicted[i][0]));
            if (a >= 0 && b >= 0)
            {
                matrix[a][b] += Weights[i];
            }
        }

        double total = matrix.SelectMany(row => row).PairwiseSum();
        Func<double[], int, double> divisor = normalize switch
        {
            null => (_, _) => 1,
            "true" => (row, _) => row.PairwiseSum(),
            "pred" => (_, b) => matrix.Select(row => row[b]).PlainSum(),
            "all" => (_, _) => total,
            _ => throw new InvalidInputException($"Unknown normalize: {normalize}."),
        };
        return Array.ConvertAll(matrix, row => row.Select((cell, b) => cell == 0 ? 0 : cell / divisor(row, b)).ToArray());
    }
}
