using LodestarPort.Numerics;

namespace LodestarPort.Classification;

/// <summary>scikit-learn's roc_auc_score, as docs/spec-classification.md gives it.</summary>
public sealed class RocAuc(Targets truth, double[]? sampleWeight, double maxFpr)
{
    private readonly double _maxFpr =
        maxFpr is > 0 and <= 1 ? maxFpr : throw new InvalidInputException("max_fpr must be above 0 and at most 1.");

    public double Score(double[] scores)
    {
        Require(!truth.IsTable && truth.Present.Length <= 2, "y_score needs a column for each class.");
        return Area(new Ranking(truth.Column(truth.Present.LastOrDefault()), scores, sampleWeight));
    }

    public double[] Score(double[][] scores, Average average, string multiClass, Label[]? labels)
    {
        if (truth.IsTable)
        {
            return new ScoreTable(truth, truth.Present, scores, Area).OneVsRest(average, sampleWeight);
        }

        Label[] classes = labels ?? truth.Present;
        var table = new ScoreTable(truth, classes, scores, Area);
        Require(multiClass is "ovr" or "ovo", "multi_class must be ovr or ovo.");
        Require(scores.Select(Sums.PairwiseSum).All(IsAboutOne), "Each row of y_score must add up to 1.");
        Require(classes.SequenceEqual(Label.Present([.. classes, .. truth.Present])), "labels must be sorted and complete.");
        Require(_maxFpr == 1 && average != Average.Samples, "Several classes take no max_fpr, nor an average over samples.");
        Require(multiClass == "ovr" || sampleWeight is null, "One against one takes no weights.");
        return multiClass == "ovr" ? table.OneVsRest(average, sampleWeight) : [table.OneVsOne(average)];
    }

    private static bool IsAboutOne(double sum) => Math.Abs(1 - sum) <= 1e-8 + 1e-5 * Math.Abs(sum);

    private double Area(Ranking ranking) => Areas.UnderRoc(ranking, _maxFpr);
}
