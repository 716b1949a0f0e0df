using System.Buffers;
using System.Globalization;
using System.Text.Json;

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

    public void Send(Reply reply)
    {
        _line.ResetWrittenCount();
        _json.Reset();
        _json.WriteStartObject();
        foreach (var (name, value) in reply)
        {
            _json.WritePropertyName(name);
            Write(value);
        }

        _json.WriteEndObject();
        _json.Flush();
        _line.Write("\n"u8);
        _output.Write(_line.WrittenSpan);
        _output.Flush();
    }

    public void Dispose() => _json.Dispose();

    private void Write(object? value)
    {
        switch (value)
        {
            case int number: _json.WriteNumberValue(number); break;
            case double number: WriteDouble(number); break;
            case int[] list: WriteList(list, static (writer, number) => writer._json.WriteNumberValue(number)); break;
            case double[] list: WriteList(list, static (writer, number) => writer.WriteDouble(number)); break;
            case object[] list: WriteList(list, static (writer, row) => writer.Write(row)); break;
            default: _json.WriteStringValue((string?)value); break;
        }
    }

    private void WriteDouble(double number)
    {
        if (double.IsFinite(number))
        {
            _json.WriteNumberValue(number);
        }
        else
        {
            _json.WriteStringValue(number.ToString(CultureInfo.InvariantCulture));
        }
    }

    private void WriteList<T>(T[] list, Action<ReplyWriter, T> write)
    {
        _json.WriteStartArray();
        foreach (var item in list)
        {
            write(this, item);
        }

        _json.WriteEndArray();
    }
}
