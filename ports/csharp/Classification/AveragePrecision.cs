namespace LodestarPort.Classification;

/// <summary>scikit-learn's average_precision_score, as docs/spec-classification.md gives it.</summary>
public sealed class AveragePrecision(Targets truth, double[]? sampleWeight, Label positive)
{
    public double Score(double[] scores)
    {
        Require(!truth.IsTable && truth.Present.Length <= 2, "y_score needs a column for each class.");
        Require(truth.Present.Length < 2 || truth.Present.Contains(positive), "pos_label is not a label.");
        return Areas.UnderPrecisionRecall(new Ranking(truth.Column(positive), scores, sampleWeight));
    }

    public double[] Score(double[][] scores, Average average)
    {
        Require(positive == Label.One, "With several classes, pos_label must be 1.");
        return new ScoreTable(truth, truth.Present, scores, Areas.UnderPrecisionRecall).OneVsRest(average, sampleWeight);
    }
}
