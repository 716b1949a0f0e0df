using LodestarPort.Adapter;
using LodestarPort.Classification;

namespace LodestarPort.Operations;

/// <summary>The messages of the classification metrics.</summary>
internal static class ClassificationOps
{
    public static Reply Accuracy(Request request) =>
        Value(ReadPredictions(request, "normalize").Accuracy(request.Flag("normalize") ?? true));

    public static Reply ConfusionMatrix(Request request) => new()
    {
        ["matrix"] = ReadPredictions(request, "labels", "normalize").ConfusionMatrix(request.Labels("labels"), request.Text("normalize")),
    };

    public static Reply Ratio(Request request, Ratio ratio)
    {
        var predictions = ReadPredictions(request, "average", "pos_label", "labels", "zero_division");
        var average = Names.ToAverage(request.Text("average") ?? "binary");
        bool warns = request.IsText("zero_division") && request.Text("zero_division") == "warn";
        var ratios = new Ratios(predictions, ratio, warns ? 0 : request.Number("zero_division") ?? 0);
        return Value(ratios.Score(average, request.Label("pos_label") ?? Label.One, request.Labels("labels")), average);
    }

    public static Reply RocCurve(Request request)
    {
        var curve = ReadRanking(request).Roc(request.Flag("drop_intermediate") ?? true);
        return new Reply { ["fpr"] = curve.Fpr, ["tpr"] = curve.Tpr, ["thresholds"] = curve.Thresholds };
    }

    public static Reply PrecisionRecallCurve(Request request)
    {
        var curve = ReadRanking(request).PrecisionRecall(request.Flag("drop_intermediate") ?? false);
        return new Reply { ["precision"] = curve.Precision, ["recall"] = curve.Recall, ["thresholds"] = curve.Thresholds };
    }

    public static Reply RocAuc(Request request)
    {
        request.Allow("y_true", "y_score", "sample_weight", "average", "multi_class", "labels", "max_fpr");
        var metric = new RocAuc(ReadTargets(request, "y_true"), request.Numbers("sample_weight"), request.Number("max_fpr") ?? 1);
        string multiClass = request.Text("multi_class") ?? "raise";
        Require(multiClass is "raise" or "ovr" or "ovo", $"Unknown multi_class: {multiClass}.");
        return Area(request, metric.Score, (rows, average) => metric.Score(rows, average, multiClass, request.Labels("labels")));
    }

    public static Reply AveragePrecision(Request request)
    {
        request.Allow("y_true", "y_score", "sample_weight", "average", "pos_label");
        var positive = request.Label("pos_label") ?? Label.One;
        var metric = new AveragePrecision(ReadTargets(request, "y_true"), request.Numbers("sample_weight"), positive);
        return Area(request, metric.Score, metric.Score);
    }

    public static Reply Auc(Request request)
    {
        request.Allow("x", "y");
        return Value(Areas.Auc(ReadList(request, "x"), ReadList(request, "y")));
    }

    private static Reply Area(Request request, Func<double[], double> ofList, Func<double[][], Average, double[]> ofRows)
    {
        var average = Names.ToAverage(request.Text("average") ?? "macro");
        Require(average != Average.Binary, "An area has no binary average.");
        return request.IsTable("y_score")
            ? Value(ofRows(request.Rows("y_score"), average), average)
            : Value(ofList(ReadList(request, "y_score")));
    }

    private static Reply Value(object value) => new() { ["value"] = value };

    private static Reply Value(double[] values, Average average) => average == Average.None ? Value(values) : Value(values[0]);

    private static double[] ReadList(Request request, string name) => request.Numbers(name) ?? throw Request.Missing(name);

    private static Targets ReadTargets(Request request, string name) =>
        request.IsTable(name) ? new Targets(request.Rows(name)) : new Targets(request.Labels(name) ?? throw Request.Missing(name));

    private static Predictions ReadPredictions(Request request, params string[] options)
    {
        request.Allow(["y_true", "y_pred", "sample_weight", .. options]);
        return new Predictions(ReadTargets(request, "y_true"), ReadTargets(request, "y_pred"), request.Numbers("sample_weight"));
    }

    private static Ranking ReadRanking(Request request)
    {
        request.Allow("y_true", "y_score", "sample_weight", "pos_label", "drop_intermediate");
        return Ranking.Of(
            ReadTargets(request, "y_true"), ReadList(request, "y_score"), request.Label("pos_label"), request.Numbers("sample_weight"));
    }
}
