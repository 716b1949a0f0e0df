namespace LodestarPort;

/// <summary>The input is refused; the message says why.</summary>
public sealed class InvalidInputException(string message) : Exception(message);
