using System.Buffers;
using System.Text.Json;
using LodestarPort.Clustering;

namespace LodestarPort.Adapter;

/// <summary>Sends each reply as one line, in one write.</summary>
internal sealed class ReplyWriter : IDisposable
{
    private readonly ArrayBufferWriter<byte> _line = new();
    private readonly Utf8JsonWriter _json;
    private readonly Stream _output;

    public ReplyWriter(Stream output)
    {
        _output = output;
        _json = new Utf8JsonWriter(_line);
    }

    public void WriteAnswer(string? id, ClusteringResult result)
    {
        Begin(id);
        _json.WriteStartArray("children"u8);
        foreach (var merge in result.Tree)
        {
            _json.WriteStartArray();
            _json.WriteNumberValue(merge.Left);
            _json.WriteNumberValue(merge.Right);
            _json.WriteEndArray();
        }

        _json.WriteEndArray();
        _json.WriteStartArray("distances"u8);
        foreach (var merge in result.Tree)
        {
            _json.WriteNumberValue(merge.Height);
        }

        _json.WriteEndArray();
        _json.WriteStartArray("labels"u8);
        foreach (int label in result.Labels)
        {
            _json.WriteNumberValue(label);
        }

        _json.WriteEndArray();
        _json.WriteNumber("n_clusters"u8, result.ClusterCount);
        Send();
    }

    public void WriteError(string? id, string reason) => WriteReason(id, "error"u8, reason);

    public void WriteUnsupported(string? id, string feature) => WriteReason(id, "unsupported"u8, feature);

    public void Dispose() => _json.Dispose();

    private void WriteReason(string? id, ReadOnlySpan<byte> field, string reason)
    {
        Begin(id);
        _json.WriteString(field, reason);
        Send();
    }

    private void Begin(string? id)
    {
        _line.ResetWrittenCount();
        _json.Reset();
        _json.WriteStartObject();
        _json.WriteString("id"u8, id);
    }

    private void Send()
    {
        _json.WriteEndObject();
        _json.Flush();
        _line.Write("\n"u8);
        _output.Write(_line.WrittenSpan);
        _output.Flush();
    }
}
