using System.Runtime.CompilerServices;

namespace LodestarPort.Clustering;

/// <summary>A linkage's distance from cluster i to the union of x and y, given their old sizes.</summary>
internal interface IUpdate
{
    static abstract double Apply(double dx, double dy, double dxy, double nx, double ny, double ni);
}

internal readonly struct WardUpdate : IUpdate
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static double Apply(double dx, double dy, double dxy, double nx, double ny, double ni)
    {
        double t = 1 / (nx + ny + ni);
        return Math.Sqrt((ni + nx) * t * dx * dx + (ni + ny) * t * dy * dy - ni * t * dxy * dxy);
    }
}

internal readonly struct CompleteUpdate : IUpdate
{
    public static double Apply(double dx, double dy, double dxy, double nx, double ny, double ni) =>
        Math.Max(dx, dy);
}

internal readonly struct AverageUpdate : IUpdate
{
    public static double Apply(double dx, double dy, double dxy, double nx, double ny, double ni) =>
        (nx * dx + ny * dy) / (nx + ny);
}
