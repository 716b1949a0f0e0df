namespace LodestarPort.Classification;

/// <summary>The labels that each sample has: one, or in a table the numbers of the columns that hold 1.</summary>
public sealed class Targets
{
    private readonly Label[][] _labels;

    public Targets(Label[] labels)
    {
        Present = Label.Present(labels);
        _labels = Array.ConvertAll(labels, label => new[] { label });
    }

    public Targets(double[][] table)
    {
        Checks.RequireFiniteTable(table, "A table of labels");
        Require(table[0].Length >= 2, "A table of labels needs two columns.");
        Require(table.All(row => row.All(cell => cell is 0 or 1)), "A table of labels holds only 0 and 1.");
        IsTable = true;
        Present = table[0].Select((_, column) => new Label(column)).ToArray();
        _labels = Array.ConvertAll(table, row => Present.Where((_, column) => row[column] == 1).ToArray());
    }

    public int Count => _labels.Length;

    public bool IsTable { get; }

    public Label[] Present { get; }

    public Label[] this[int sample] => _labels[sample];

    /// <summary>Whether each sample has the label.</summary>
    public bool[] Column(Label label) => Array.ConvertAll(_labels, labels => labels.Contains(label));
}
