using LodestarPort;
using LodestarPort.Adapter;
using LodestarPort.Clustering;

var requests = new LineReader(Console.OpenStandardInput());
using var replies = new ReplyWriter(Console.OpenStandardOutput());

while (requests.TryRead(out var line))
{
    if (line.Trim(" \t\r"u8).IsEmpty)
    {
        continue;
    }

    var request = Request.Parse(line);
    try
    {
        replies.WriteAnswer(request.Id, Answer(request));
    }
    catch (InvalidInputException refusal)
    {
        replies.WriteError(request.Id, refusal.Message);
    }
    catch (NotSupportedException gap)
    {
        replies.WriteUnsupported(request.Id, gap.Message);
    }
}

static ClusteringResult Answer(Request request) => request switch
{
    { Op: not (null or "agglomerative") } => throw new NotSupportedException($"op {request.Op}"),
    { HasConnectivity: true } => throw new NotSupportedException("connectivity"),
    { Fault: { } fault } => throw new InvalidInputException(fault),
    { Op: not null, Samples: { } samples, Linkage: { } linkage, Metric: { } metric } =>
        Agglomerative.Fit(samples, Names.ToLinkage(linkage), Names.ToMetric(metric), request.ToCut()),
    _ => throw new InvalidInputException("A request needs op, samples, linkage and metric."),
};
