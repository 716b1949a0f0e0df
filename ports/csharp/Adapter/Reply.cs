namespace LodestarPort.Adapter;

/// <summary>The fields of one reply: text, numbers, and lists of those.</summary>
internal sealed class Reply : Dictionary<string, object?>;
