using LodestarPort.Numerics;

namespace LodestarPort.Classification;

/// <summary>The areas under the curves of two classes.</summary>
public static class Areas
{
    public static double Auc(double[] x, double[] y)
    {
        Require(x.Length == y.Length && x.Length >= 2, "x and y need the same length, of at least 2.");
        double[] steps = x.Zip(x.Skip(1), (left, right) => right - left).ToArray();
        bool falls = steps.Any(step => step < 0);
        Require(!falls || !steps.Any(step => step > 0), "x both rises and falls.");
        double area = steps.Select((step, k) => step * (y[k + 1] + y[k]) / 2).PairwiseSum();
        return falls ? -area : area;
    }

    internal static double UnderRoc(Ranking ranking, double maxFpr)
    {
        var (fpr, tpr, _) = ranking.Roc(dropIntermediate: true);
        if (double.IsNaN(fpr[0]) || double.IsNaN(tpr[0]))
        {
            return double.NaN;
        }

        if (maxFpr == 1)
        {
            return Auc(fpr, tpr);
        }

        int k = Array.FindLastIndex(fpr, rate => rate <= maxFpr);
        double slope = (tpr[k + 1] - tpr[k]) / (fpr[k + 1] - fpr[k]);
        double area = Auc([.. fpr[..(k + 1)], maxFpr], [.. tpr[..(k + 1)], slope * (maxFpr - fpr[k]) + tpr[k]]);
        double chance = 0.5 * (maxFpr * maxFpr);
        return 0.5 * (1 + (area - chance) / (maxFpr - chance));
    }

    internal static double UnderPrecisionRecall(Ranking ranking)
    {
        var (precision, recall, thresholds) = ranking.PrecisionRecall(dropIntermediate: false);
        return thresholds.Select((_, k) => (recall[k] - recall[k + 1]) * precision[k]).PairwiseSum();
    }
}
