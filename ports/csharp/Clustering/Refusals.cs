using LodestarPort.Distances;

namespace LodestarPort.Clustering;

/// <summary>The reasons to refuse an input that show before any distance is computed.</summary>
internal static class Refusals
{
    public static string? Find(double[][] samples, Linkage linkage, Metric metric, Cut cut)
    {
        if (samples.Length < 2 || samples[0].Length == 0)
        {
            return "Clustering needs at least 2 samples and 1 feature.";
        }

        if (linkage == Linkage.Ward && metric != Metric.Euclidean)
        {
            return "Ward linkage needs the euclidean metric.";
        }

        int width = samples[0].Length;
        if (metric == Metric.Precomputed && width != samples.Length)
        {
            return "A precomputed matrix must be square.";
        }

        for (int i = 0; i < samples.Length; i++)
        {
            if (samples[i].Length != width)
            {
                return $"Samples 0 and {i} differ in length.";
            }

            if (!Array.TrueForAll(samples[i], double.IsFinite))
            {
                return $"Sample {i} holds NaN or an infinity.";
            }

            if (metric == Metric.Cosine && Array.TrueForAll(samples[i], value => value == 0))
            {
                return $"Sample {i} is all zeros, so it has no cosine distance.";
            }

            if (metric == Metric.Correlation && Array.TrueForAll(Cosine.Centre(samples[i]), value => value == 0))
            {
                return $"Sample {i} is constant, so it has no correlation.";
            }
        }

        return cut.FindRefusal(samples.Length);
    }
}
