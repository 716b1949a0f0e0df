// Connects your port to `lodestar-ref check`. Only `Cluster` needs changing.

using System.Text.Json;
using System.Text.Json.Serialization;

namespace LodestarAdapter;

sealed record Request(
    double[][] Samples, // Can be empty, or hold NaN and infinities.
    string Linkage,
    string Metric,
    int? NClusters, // Can be out of range. Null when there is a threshold.
    double? DistanceThreshold,
    int[][]? Connectivity, // Edges, in the graph suite.
    bool? ComputeFullTree);

// Row k of Children creates node n + k, at height Distances[k].
sealed record Clustering(int[][] Children, double[] Distances, int[] Labels, int NClusters);

// Your port rejects the input. Any other exception is a crash.
sealed class RefusalException(string why) : Exception(why);

// Your port lacks the feature.
sealed class UnsupportedException(string why) : Exception(why);

static class Adapter
{
    static Clustering Cluster(Request request)
    {
        // FILL IN: call your port and return a Clustering, or throw new RefusalException("why").
        throw new UnsupportedException("Cluster is not filled in");
    }

    // System.Text.Json reads and writes doubles exactly, whatever the culture.
    static readonly JsonSerializerOptions Json = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
    };

    // Without a fraction, -0 would be read as the integer 0.
    static object Height(double value) =>
        value == 0 && double.IsNegative(value) ? JsonDocument.Parse("-0.0").RootElement : value;

    static object Reply(JsonElement fields)
    {
        var id = fields.GetProperty("id").GetString();
        if (fields.GetProperty("op").GetString() != "agglomerative")
        {
            return new { id, unsupported = "this adapter only clusters" };
        }
        try
        {
            var result = Cluster(fields.Deserialize<Request>(Json)!);
            var distances = result.Distances.Select(Height);
            return new { id, result.Children, distances, result.Labels, result.NClusters };
        }
        catch (RefusalException why)
        {
            return new { id, error = why.Message };
        }
        catch (UnsupportedException why)
        {
            return new { id, unsupported = why.Message };
        }
    }

    static void Main()
    {
        // Console.In would use the console's code page. Console.Out flushes, and gets only ASCII.
        using var input = new StreamReader(Console.OpenStandardInput());
        while (input.ReadLine() is { } line)
        {
            using var document = JsonDocument.Parse(line);
            Console.WriteLine(JsonSerializer.Serialize(Reply(document.RootElement), Json));
        }
    }
}
