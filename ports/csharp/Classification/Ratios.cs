using LodestarPort.Numerics;

namespace LodestarPort.Classification;

public enum Ratio
{
    Precision,
    Recall,
    F1,
}

/// <summary>Precision, recall and F1, as docs/spec-classification.md gives them.</summary>
public sealed class Ratios(Predictions data, Ratio ratio, double zeroDivision)
{
    /// <summary>One value, or under <see cref="Average.None"/> one for each reported label.</summary>
    public double[] Score(Average average, Label positive, Label[]? labels)
    {
        Require(zeroDivision is 0 or 1 or double.NaN, "zero_division must be 0, 1 or NaN.");
        Label[] reported = average == Average.Binary ? OnlyPositive(positive) : labels ?? data.Present;
        Require(!data.Truth.IsTable || reported.All(data.Present.Contains), "A label is no column of the table.");
        Require(data.Truth.IsTable || average != Average.Samples, "The average over samples needs tables.");
        Counts[] counts = average == Average.Samples
            ? data.Weights.Select((weight, i) => CountRow(i, weight, reported)).ToArray()
            : Array.ConvertAll(reported, CountLabel);
        double[] ratios = Array.ConvertAll(counts, Divide);
        return average switch
        {
            Average.Binary or Average.None => ratios,
            Average.Micro => [Divide(new(Total(c => c.Hits), Total(c => c.True), Total(c => c.Predicted)))],
            Average.Weighted => [MeanOfNumbers(ratios, Array.ConvertAll(counts, c => c.True))],
            Average.Samples when data.IsWeighted => [MeanOfNumbers(ratios, data.Weights)],
            _ => [MeanOfNumbers(ratios)],
        };

        double Total(Func<Counts, double> count) => counts.Select(count).PairwiseSum();
    }

    private static double MeanOfNumbers(double[] ratios) =>
        ratios.Select(value => double.IsNaN(value) ? 0 : value).PairwiseSum() / ratios.Count(double.IsFinite);

    private static double MeanOfNumbers(double[] ratios, double[] weights)
    {
        double[] kept = Array.FindAll(ratios, double.IsFinite);
        double[] keptWeights = weights.Where((_, k) => double.IsFinite(ratios[k])).ToArray();
        return keptWeights.PairwiseSum() == 0 ? kept.Mean() : kept.WeightedMean(keptWeights);
    }

    private Label[] OnlyPositive(Label positive)
    {
        Require(!data.Truth.IsTable && data.Present.Length <= 2, "The binary average needs at most two labels.");
        Require(data.Present.Length < 2 || data.Present.Contains(positive), "pos_label is not a label.");
        return [positive];
    }

    private Counts CountLabel(Label label)
    {
        var (truth, predicted) = (data.Truth.Column(label), data.Predicted.Column(label));
        return Counts.Rounded(Weigh(i => truth[i] && predicted[i]), Weigh(i => truth[i]), Weigh(i => predicted[i]));

        double Weigh(Func<int, bool> isCounted) => data.Weights.Where((_, i) => isCounted(i)).PlainSum();
    }

    private Counts CountRow(int i, double weight, Label[] reported)
    {
        var (truth, predicted) = (data.Truth[i], data.Predicted[i]);
        return Counts.Rounded(Weigh(truth.Intersect(predicted)), Weigh(truth), Weigh(predicted));

        double Weigh(IEnumerable<Label> labels) => labels.Count(reported.Contains) * weight;
    }

    private double Divide(Counts counts)
    {
        var (dividend, divisor) = ratio switch
        {
            Ratio.Precision => (counts.Hits, counts.Predicted),
            Ratio.Recall => (counts.Hits, counts.True),
            _ => (2 * counts.Hits, counts.True + counts.Predicted),
        };
        return divisor == 0 ? zeroDivision : dividend / divisor;
    }

    private readonly record struct Counts(double Hits, double True, double Predicted)
    {
        public static Counts Rounded(double hits, double truth, double predicted) =>
            new(hits, hits + (truth - hits), hits + (predicted - hits));
    }
}
