namespace LodestarPort.Clustering;

/// <summary>How the distance between two clusters follows from those between their samples.</summary>
public enum Linkage
{
    Ward,
    Complete,
    Average,
    Single,
}
