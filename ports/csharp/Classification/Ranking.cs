namespace LodestarPort.Classification;

public sealed record RocCurve(double[] Fpr, double[] Tpr, double[] Thresholds);

public sealed record PrecisionRecallCurve(double[] Precision, double[] Recall, double[] Thresholds);

/// <summary>The false and true positives at each distinct score, and the curves through them.</summary>
public sealed class Ranking
{
    private readonly List<Point> _points = [];

    internal Ranking(bool[] positive, double[] scores, double[]? sampleWeight)
    {
        Require(positive.Length == scores.Length, "y_true and y_score differ in length.");
        Require(scores.All(double.IsFinite), "y_score holds NaN or an infinity.");
        double[] weights = Checks.WeightsOrOnes(sampleWeight, scores.Length);

        // OrderByDescending is stable, and ties -0.0 with 0.0.
        int[] order = Enumerable.Range(0, scores.Length).Where(i => weights[i] != 0).OrderByDescending(i => scores[i]).ToArray();
        double fp = 0, tp = 0;
        for (int k = 0; k < order.Length; k++)
        {
            int i = order[k];
            (positive[i] ? ref tp : ref fp) += weights[i];
            if (k == order.Length - 1 || scores[order[k + 1]] != scores[i])
            {
                _points.Add(new Point(fp, tp, scores[i]));
            }
        }
    }

    public static Ranking Of(Targets truth, double[] scores, Label? positive, double[]? sampleWeight)
    {
        Require(!truth.IsTable, "A curve takes no table.");
        Require(positive is not null || LieIn(0) || LieIn(-1), "These labels need a pos_label.");
        return new Ranking(truth.Column(positive ?? Label.One), scores, sampleWeight);

        bool LieIn(int negative) => truth.Present.All(label => label == Label.One || label == new Label(negative));
    }

    public RocCurve Roc(bool dropIntermediate)
    {
        Point[] points =
        [
            new(0, 0, double.PositiveInfinity),
            .. Without((a, b, c) => dropIntermediate && b.Fp - a.Fp == c.Fp - b.Fp && b.Tp - a.Tp == c.Tp - b.Tp),
        ];
        return new RocCurve(
            Array.ConvertAll(points, point => point.Fp / points[^1].Fp),
            Array.ConvertAll(points, point => point.Tp / points[^1].Tp),
            Array.ConvertAll(points, point => point.Threshold));
    }

    public PrecisionRecallCurve PrecisionRecall(bool dropIntermediate)
    {
        Point[] points = Without((a, b, c) => dropIntermediate && a.Tp == b.Tp && b.Tp == c.Tp).Reverse().ToArray();
        double positives = points[0].Tp;
        return new PrecisionRecallCurve(
            [.. points.Select(point => point.Tp / (point.Tp + point.Fp)), 1],
            [.. points.Select(point => positives == 0 ? 1 : point.Tp / positives), 0],
            Array.ConvertAll(points, point => point.Threshold));
    }

    private IEnumerable<Point> Without(Func<Point, Point, Point, bool> dropsMiddle) =>
        _points.Where((point, k) => k == 0 || k == _points.Count - 1 || !dropsMiddle(_points[k - 1], point, _points[k + 1]));

    private readonly record struct Point(double Fp, double Tp, double Threshold);
}
