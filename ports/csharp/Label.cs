namespace LodestarPort;

/// <summary>A class label. Numbers sort by value, and text by code point.</summary>
public readonly record struct Label(double Number, string? Text = null) : IComparable<Label>
{
    public static readonly Label One = new(1);

    public bool IsText => Text is not null;

    /// <summary>The labels that occur, sorted.</summary>
    public static Label[] Present(IEnumerable<Label> labels)
    {
        var present = labels.Distinct().Order().ToArray();
        Require(present.All(label => double.IsInteger(label.Number)), "A label must be a whole number or text.");
        Require(present.All(label => label.IsText == present[0].IsText), "The labels mix text and numbers.");
        return present;
    }

    // UTF-8 sorts by code point, which the UTF-16 of string.CompareOrdinal does not.
    public int CompareTo(Label other) =>
        IsText || other.IsText ? Utf8().SequenceCompareTo(other.Utf8()) : Number.CompareTo(other.Number);

    private ReadOnlySpan<byte> Utf8() => System.Text.Encoding.UTF8.GetBytes(Text ?? "");
}
