namespace LodestarPort.Clustering;

/// <summary>Turns merges into a tree, and a tree into labels.</summary>
internal static class Tree
{
    public static Merge[] Build(Merge[] merges, bool smallerFirst)
    {
        int n = merges.Length + 1;
        int[] parents = Enumerable.Range(0, 2 * n - 1).ToArray();
        int[] order = OrderByHeight(merges);
        var tree = new Merge[merges.Length];
        for (int k = 0; k < tree.Length; k++)
        {
            var (p, q, height) = merges[order[k]];
            var (left, right) = (FindRoot(parents, p), FindRoot(parents, q));
            parents[left] = parents[right] = n + k;
            tree[k] = smallerFirst && right < left ? new Merge(right, left, height) : new Merge(left, right, height);
        }

        return tree;
    }

    public static int[] Label(Merge[] tree, int clusterCount)
    {
        int n = tree.Length + 1;
        var clusters = new NodeHeap(2 * n - 2);
        while (clusters.Count < clusterCount)
        {
            var undone = tree[clusters[0] - n];
            clusters.Push(undone.Left);
            clusters.ReplaceTop(undone.Right);
        }

        var labels = new int[2 * n - 1];
        for (int p = 0; p < clusterCount; p++)
        {
            labels[clusters[p]] = p;
        }

        // A node is newer than its children, so one backward pass hands each label down.
        for (int k = n - clusterCount - 1; k >= 0; k--)
        {
            labels[tree[k].Left] = labels[tree[k].Right] = labels[n + k];
        }

        return labels[..n];
    }

    private static int[] OrderByHeight(Merge[] merges)
    {
        // Array.Sort is not stable, so the index breaks ties.
        int[] order = Enumerable.Range(0, merges.Length).ToArray();
        Array.Sort(order, (i, j) =>
            merges[i].Height == merges[j].Height ? i.CompareTo(j) : merges[i].Height.CompareTo(merges[j].Height));
        return order;
    }

    private static int FindRoot(int[] parents, int node)
    {
        while (parents[node] != node)
        {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }

        return node;
    }
}
