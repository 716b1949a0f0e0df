namespace LodestarPort.Clustering;

/// <summary>Two clusters joined at a height. A search names them by sample, and a tree by node.</summary>
public readonly record struct Merge(int Left, int Right, double Height);
