using System.Text.Json;
using LodestarPort;
using LodestarPort.Adapter;
using LodestarPort.Classification;
using LodestarPort.Operations;

var requests = new LineReader(Console.OpenStandardInput());
using var replies = new ReplyWriter(Console.OpenStandardOutput());

while (requests.TryRead(out var line))
{
    if (!line.Span.Trim(" \t\r"u8).IsEmpty)
    {
        replies.Send(Respond(line));
    }
}

static Reply Respond(ReadOnlyMemory<byte> line)
{
    string? id = null;
    Reply reply;
    try
    {
        using var json = JsonDocument.Parse(line);
        var request = new Request(json.RootElement);
        id = request.Text("id");
        reply = Answer(request);
    }
    catch (Exception refusal) when (refusal is InvalidInputException or JsonException)
    {
        reply = new Reply { ["error"] = refusal.Message };
    }
    catch (NotSupportedException gap)
    {
        reply = new Reply { ["unsupported"] = gap.Message };
    }

    reply["id"] = id;
    return reply;
}

static Reply Answer(Request request) => request.Text("op") switch
{
    "agglomerative" => ClusteringOps.Agglomerative(request),
    "dbscan" => ClusteringOps.Dbscan(request),
    "k_means" => ClusteringOps.KMeans(request),
    "accuracy_score" => ClassificationOps.Accuracy(request),
    "confusion_matrix" => ClassificationOps.ConfusionMatrix(request),
    "precision_score" => ClassificationOps.Ratio(request, Ratio.Precision),
    "recall_score" => ClassificationOps.Ratio(request, Ratio.Recall),
    "f1_score" => ClassificationOps.Ratio(request, Ratio.F1),
    "roc_curve" => ClassificationOps.RocCurve(request),
    "precision_recall_curve" => ClassificationOps.PrecisionRecallCurve(request),
    "roc_auc_score" => ClassificationOps.RocAuc(request),
    "average_precision_score" => ClassificationOps.AveragePrecision(request),
    "auc" => ClassificationOps.Auc(request),
    "train_test_split" => SplitOps.TrainTest(request),
    "k_fold" => SplitOps.KFold(request),
    "stratified_k_fold" => SplitOps.StratifiedKFold(request),
    null => throw Request.Missing("op"),
    var op => throw new NotSupportedException($"op {op}"),
};
