using LodestarPort.Adapter;
using LodestarPort.Splits;

namespace LodestarPort.Operations;

/// <summary>The messages of the splits.</summary>
internal static class SplitOps
{
    public static Reply TrainTest(Request request)
    {
        request.Allow("n_samples", "test_size", "train_size", "shuffle", "random_state", "stratify");
        var split = TrainTestSplit.Of(
            SampleCount(request),
            request.Number("test_size"),
            request.Number("train_size"),
            request.Flag("shuffle") ?? true,
            request.Long("random_state"),
            request.Labels("stratify"));
        return new Reply { ["train"] = split.Train, ["test"] = split.Test };
    }

    public static Reply KFold(Request request) => Fold(request, "n_samples", SampleCount(request), Folds.Plain);

    public static Reply StratifiedKFold(Request request) =>
        Fold(request, "y", request.Labels("y") ?? throw Request.Missing("y"), Folds.Stratified);

    private static int SampleCount(Request request) => request.Integer("n_samples") ?? throw Request.Missing("n_samples");

    private static Reply Fold<T>(Request request, string field, T data, Func<T, int, bool, long?, int[][]> split)
    {
        request.Allow(field, "n_splits", "shuffle", "random_state");
        var tests = split(data, request.Integer("n_splits") ?? 5, request.Flag("shuffle") ?? false, request.Long("random_state"));
        return new Reply { ["tests"] = tests };
    }
}
