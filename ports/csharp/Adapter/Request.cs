using System.Text.Json;

namespace LodestarPort.Adapter;

/// <summary>The fields of one request. An absent field reads as null.</summary>
internal sealed class Request(JsonElement fields)
{
    public static InvalidInputException Missing(string name) => new($"The request needs {name}.");

    /// <summary>An option that was ignored would give the answer to another question.</summary>
    public void Allow(params string[] names)
    {
        foreach (var field in fields.EnumerateObject())
        {
            if (field.Name is not ("id" or "op") && !names.Contains(field.Name) && Find(field.Name) is not null)
            {
                throw new NotSupportedException(field.Name);
            }
        }
    }

    public bool IsText(string name) => Find(name)?.ValueKind == JsonValueKind.String;

    public bool IsTable(string name) =>
        Find(name) is { ValueKind: JsonValueKind.Array } list && list.EnumerateArray().FirstOrDefault().ValueKind == JsonValueKind.Array;

    public string? Text(string name) => Read(name, value => value.GetString());

    public bool? Flag(string name) => Read<bool?>(name, value => value.GetBoolean());

    public double? Number(string name) => Read<double?>(name, value => ToNumber(value));

    public long? Long(string name) => Number(name) switch
    {
        null => null,
        { } number when double.IsInteger(number) => long.CreateSaturating(number),
        _ => throw new InvalidInputException($"{name} must be a whole number."),
    };

    public int? Integer(string name) => Long(name) is { } number ? int.CreateSaturating(number) : null;

    public double[]? Numbers(string name) => Read(name, ToNumbers);

    public double[][] Rows(string name) => Read(name, rows => ToArray(rows, ToNumbers)) ?? throw Missing(name);

    public Label? Label(string name) => Read<Label?>(name, value => ToLabel(value));

    public Label[]? Labels(string name) => Read(name, list => ToArray(list, ToLabel));

    private static T[] ToArray<T>(JsonElement list, Func<JsonElement, T> convert)
    {
        var items = new T[list.GetArrayLength()];
        int i = 0;
        foreach (var item in list.EnumerateArray())
        {
            items[i++] = convert(item);
        }

        return items;
    }

    private static double[] ToNumbers(JsonElement list) => ToArray(list, ToNumber);

    private static Label ToLabel(JsonElement value) =>
        value.ValueKind == JsonValueKind.String ? new Label(0, value.GetString()) : new Label(value.GetDouble());

    private static double ToNumber(JsonElement value) =>
        value.ValueKind != JsonValueKind.String ? value.GetDouble() : value.GetString() switch
        {
            "NaN" => double.NaN,
            "Infinity" => double.PositiveInfinity,
            "-Infinity" => double.NegativeInfinity,
            _ => throw new InvalidOperationException("Expected a number."),
        };

    private JsonElement? Find(string name) =>
        fields.TryGetProperty(name, out var value) && value.ValueKind != JsonValueKind.Null ? value : null;

    private T? Read<T>(string name, Func<JsonElement, T> convert)
    {
        try
        {
            return Find(name) is { } value ? convert(value) : default;
        }
        catch (InvalidOperationException error)
        {
            throw new InvalidInputException($"Bad {name}: {error.Message}");
        }
    }
}
