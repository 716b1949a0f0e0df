using System.Text.Json;
using LodestarPort.Clustering;

namespace LodestarPort.Adapter;

/// <summary>The fields of one request line. An absent field is null.</summary>
internal sealed class Request
{
    private double? _clusterCount;
    private double? _threshold;

    public string? Id { get; private set; }

    public string? Op { get; private set; }

    public double[][]? Samples { get; private set; }

    public string? Linkage { get; private set; }

    public string? Metric { get; private set; }

    public bool HasConnectivity { get; private set; }

    /// <summary>What is malformed in the line, if anything.</summary>
    public string? Fault { get; private set; }

    public static Request Parse(ReadOnlySpan<byte> line)
    {
        var request = new Request();
        try
        {
            request.ReadFields(new Utf8JsonReader(line));
        }
        catch (Exception error) when (error is JsonException or InvalidOperationException)
        {
            request.Fault = $"The request is not a JSON object: {error.Message}";
        }

        return request;
    }

    public Cut ToCut() => (_clusterCount, _threshold) switch
    {
        ({ } count, null) when double.IsInteger(count) => Cut.Into(int.CreateSaturating(count)),
        (not null, null) => throw new InvalidInputException("n_clusters must be a whole number."),
        (null, { } threshold) => Cut.At(threshold),
        _ => throw new InvalidInputException("Give one of n_clusters and distance_threshold."),
    };

    private void ReadFields(Utf8JsonReader json)
    {
        json.Read();
        while (json.Read() && json.TokenType == JsonTokenType.PropertyName)
        {
            string name = json.GetString()!;
            json.Read();
            if (json.TokenType == JsonTokenType.Null)
            {
                continue;
            }

            var valueStart = json;
            try
            {
                ReadField(name, ref json);
            }
            catch (InvalidOperationException error)
            {
                // Read on: the refusal needs the id, which may come later.
                Fault ??= $"Bad {name}: {error.Message}";
                json = valueStart;
            }

            json.Skip();
        }
    }

    private void ReadField(string name, ref Utf8JsonReader json)
    {
        switch (name)
        {
            case "id": Id = json.GetString(); break;
            case "op": Op = json.GetString(); break;
            case "samples": Samples = ReadRows(ref json); break;
            case "linkage": Linkage = json.GetString(); break;
            case "metric": Metric = json.GetString(); break;
            case "n_clusters": _clusterCount = json.GetDouble(); break;
            case "distance_threshold": _threshold = ReadNumber(ref json); break;
            case "connectivity": HasConnectivity = true; break;
        }
    }

    private static double[][] ReadRows(ref Utf8JsonReader json)
    {
        List<double[]> rows = [];
        List<double> row = [];
        RequireArray(json.TokenType);
        while (json.Read() && json.TokenType != JsonTokenType.EndArray)
        {
            RequireArray(json.TokenType);
            row.Clear();
            while (json.Read() && json.TokenType != JsonTokenType.EndArray)
            {
                row.Add(ReadNumber(ref json));
            }

            rows.Add(row.ToArray());
        }

        return rows.ToArray();
    }

    private static double ReadNumber(ref Utf8JsonReader json) =>
        json.TokenType != JsonTokenType.String ? json.GetDouble() : json.GetString() switch
        {
            "NaN" => double.NaN,
            "Infinity" => double.PositiveInfinity,
            "-Infinity" => double.NegativeInfinity,
            _ => throw new InvalidOperationException("Expected a number."),
        };

    private static void RequireArray(JsonTokenType token)
    {
        if (token != JsonTokenType.StartArray)
        {
            throw new InvalidOperationException("Expected a list.");
        }
    }
}
