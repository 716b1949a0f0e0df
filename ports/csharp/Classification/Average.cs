namespace LodestarPort.Classification;

/// <summary>How the scores of several labels become one.</summary>
public enum Average
{
    Binary,
    None,
    Micro,
    Macro,
    Weighted,
    Samples,
}
