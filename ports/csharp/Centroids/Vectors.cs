namespace LodestarPort.Centroids;

/// <summary>Arithmetic on rows, in the orders of docs/spec-k-means.md.</summary>
internal static class Vectors
{
    public static double[] Add(double[] a, double[] b) => a.Zip(b, (p, q) => p + q).ToArray();

    public static double[] Subtract(double[] a, double[] b) => a.Zip(b, (p, q) => p - q).ToArray();

    public static double[] Scale(double[] a, double factor) => Array.ConvertAll(a, value => value * factor);

    public static double Dot(double[] a, double[] b)
    {
        double total = 0;
        for (int f = 0; f < a.Length; f++)
        {
            total += a[f] * b[f];
        }

        return total;
    }

    public static double Distance2(double[] a, double[] b)
    {
        double total = 0;
        int f = 0;
        for (; f + 4 <= a.Length; f += 4)
        {
            total += Square(f) + Square(f + 1) + Square(f + 2) + Square(f + 3);
        }

        for (; f < a.Length; f++)
        {
            total += Square(f);
        }

        return total;

        double Square(int feature) => (a[feature] - b[feature]) * (a[feature] - b[feature]);
    }

    public static double Length2(double[] a)
    {
        Span<double> byParity = stackalloc double[2];
        int whole = a.Length / 8 * 8;
        for (int step = 0; step < a.Length; step++)
        {
            int f = step < whole ? step / 8 * 8 + 7 - step % 8 : step;
            byParity[f % 2] += a[f] * a[f];
        }

        return byParity[0] + byParity[1];
    }
}
