using LodestarPort.Numerics;

namespace LodestarPort.Classification;

/// <summary>Scores with a column for each class, and the ways to average an area over them.</summary>
internal sealed class ScoreTable
{
    private readonly bool[][] _positives;
    private readonly double[][] _scores;
    private readonly Func<Ranking, double> _area;

    public ScoreTable(Targets truth, Label[] classes, double[][] scores, Func<Ranking, double> area)
    {
        Checks.RequireFiniteTable(scores, "y_score");
        Require(scores.Length == truth.Count, "y_true and y_score differ in length.");
        Require(truth.IsTable || classes.Length > 2, "Two classes take one score for each sample.");
        Require(scores[0].Length == classes.Length, "y_score needs a column for each class.");
        _positives = scores.Select((_, i) => Array.ConvertAll(classes, truth[i].Contains)).ToArray();
        (_scores, _area) = (scores, area);
    }

    private IEnumerable<int> Classes => Enumerable.Range(0, _scores[0].Length);

    public double[] OneVsRest(Average average, double[]? sampleWeight)
    {
        double[] weights = Checks.WeightsOrOnes(sampleWeight, _scores.Length);
        return average switch
        {
            Average.None => ByColumn(),
            Average.Macro => [ByColumn().Mean()],
            Average.Weighted => [Weighted(ByColumn(), Classes.Select(Support).ToArray())],
            Average.Micro => [_area(new(Cells(_positives), Cells(_scores), weights.SelectMany(w => Classes.Select(_ => w)).ToArray()))],
            Average.Samples => [Weighted(_positives.Zip(_scores, (row, scores) => _area(new(row, scores, null))).ToArray(), weights)],
            _ => throw new InvalidInputException($"An area has no average {average}."),
        };

        double[] ByColumn() => Classes.Select(c => _area(new(Column(_positives, c), Column(_scores, c), weights))).ToArray();

        double Support(int c) => weights.Where((_, i) => _positives[i][c]).PlainSum();
    }

    public double OneVsOne(Average average)
    {
        Require(average is Average.Macro or Average.Weighted, "One against one takes a macro or weighted average.");
        int[] occurring = Classes.Where(c => _positives.Any(row => row[c])).ToArray();
        var pairs = occurring.SelectMany(a => occurring.Where(b => a < b).Select(b => Compare(a, b))).ToArray();
        double[] scores = Array.ConvertAll(pairs, pair => pair.Score);
        return average == Average.Macro ? scores.Mean() : scores.WeightedMean(Array.ConvertAll(pairs, pair => pair.Share));
    }

    private static T[] Column<T>(IEnumerable<T[]> rows, int c) => rows.Select(row => row[c]).ToArray();

    private static T[] Cells<T>(T[][] rows) => rows.SelectMany(row => row).ToArray();

    private static double Weighted(double[] areas, double[] weights) =>
        weights.All(weight => weight == 0) ? 0 : areas.Select((area, c) => weights[c] == 0 ? 0 : area).ToArray().WeightedMean(weights);

    private (double Score, double Share) Compare(int a, int b)
    {
        int[] kept = Enumerable.Range(0, _scores.Length).Where(i => _positives[i][a] || _positives[i][b]).ToArray();
        return ((Area(a) + Area(b)) / 2, (double)kept.Length / _scores.Length);

        double Area(int c) => _area(new(Column(kept.Select(i => _positives[i]), c), Column(kept.Select(i => _scores[i]), c), null));
    }
}
