using System.Numerics;
using System.Runtime.CompilerServices;
using LodestarPort.Numerics;

namespace LodestarPort.Distances;

/// <summary>A metric's formula, from sample <c>a</c> to the sample in each lane of <c>b</c>.</summary>
internal interface IFormula
{
    static abstract Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b);
}

internal readonly struct Euclidean : IFormula
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b) =>
        Vector.SquareRoot(SquaredEuclidean.Measure(a, b));
}

internal readonly struct SquaredEuclidean : IFormula
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b)
    {
        var sum = Vector<double>.Zero;
        for (int f = 0; f < a.Length; f++)
        {
            var gap = new Vector<double>(a[f]) - b[f];
            sum += gap * gap;
        }

        return sum;
    }
}

internal readonly struct Manhattan : IFormula
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b)
    {
        var sum = Vector<double>.Zero;
        for (int f = 0; f < a.Length; f++)
        {
            sum += Vector.Abs(new Vector<double>(a[f]) - b[f]);
        }

        return sum;
    }
}

internal readonly struct Chebyshev : IFormula
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b)
    {
        var largest = Vector<double>.Zero;
        for (int f = 0; f < a.Length; f++)
        {
            largest = Vector.Max(largest, Vector.Abs(new Vector<double>(a[f]) - b[f]));
        }

        return largest;
    }
}

internal readonly struct Hamming : IFormula
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b)
    {
        var unequal = Vector<double>.Zero;
        for (int f = 0; f < a.Length; f++)
        {
            unequal += Vector.AndNot(Vector<double>.One, Vector.Equals<double>(new Vector<double>(a[f]), b[f]));
        }

        return unequal / new Vector<double>(a.Length);
    }
}

internal readonly struct Jaccard : IFormula
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b)
    {
        var inOne = Vector<double>.Zero;
        var inEither = Vector<double>.Zero;
        for (int f = 0; f < a.Length; f++)
        {
            var inA = Presence(new Vector<double>(a[f]));
            var inB = Presence(b[f]);
            inOne += inA ^ inB;
            inEither += inA | inB;
        }

        return inOne / Vector.Max(inEither, Vector<double>.One);
    }

    private static Vector<double> Presence(Vector<double> values) =>
        Vector.AndNot(Vector<double>.One, Vector.Equals<double>(values, Vector<double>.Zero));
}

/// <summary>Works on samples that have been through <see cref="AppendNorm"/>.</summary>
internal readonly struct Cosine : IFormula
{
    /// <summary>Correlation is the cosine distance between centred samples.</summary>
    public static double[] Centre(double[] sample)
    {
        double mean = sample.Mean();
        return Array.ConvertAll(sample, value => value - mean);
    }

    public static double[] AppendNorm(double[] sample)
    {
        var inEveryLane = Array.ConvertAll(sample, value => new Vector<double>(value));
        return [.. sample, Math.Sqrt(Dot(sample, inEveryLane)[0])];
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector<double> Measure(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b)
    {
        var one = Vector<double>.One;
        var c = Dot(a[..^1], b) / (a[^1] * b[^1]);

        // Not Min and Max, which drop a NaN on some processors.
        c = Vector.ConditionalSelect(Vector.GreaterThan(c, one), one, c);
        c = Vector.ConditionalSelect(Vector.LessThan(c, -one), -one, c);
        return one - c;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector<double> Dot(ReadOnlySpan<double> a, ReadOnlySpan<Vector<double>> b)
    {
        var firsts = Vector<double>.Zero;
        var seconds = Vector<double>.Zero;
        int f = 0;
        for (; f + 1 < a.Length; f += 2)
        {
            firsts += a[f] * b[f];
            seconds += a[f + 1] * b[f + 1];
        }

        var sum = firsts + seconds;
        return f < a.Length ? sum + a[f] * b[f] : sum;
    }
}
