using System.Diagnostics.CodeAnalysis;

namespace LodestarPort;

/// <summary>The input is refused; the message says why.</summary>
public sealed class InvalidInputException(string message) : Exception(message)
{
    internal static void Require([DoesNotReturnIf(false)] bool condition, string reason)
    {
        if (!condition)
        {
            throw new InvalidInputException(reason);
        }
    }
}
