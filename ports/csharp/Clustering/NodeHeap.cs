namespace LodestarPort.Clustering;

/// <summary>
/// The specification's heap, newest node on top. Positions become labels, so PriorityQueue, with its
/// four children a node, cannot stand in.
/// </summary>
internal sealed class NodeHeap(int root)
{
    private readonly List<int> _nodes = [root];

    public int Count => _nodes.Count;

    public int this[int position] => _nodes[position];

    public void Push(int node)
    {
        _nodes.Add(node);
        SiftUp(Count - 1);
    }

    public void ReplaceTop(int node)
    {
        _nodes[0] = node;
        int p = 0;
        while (2 * p + 1 < Count)
        {
            int child = 2 * p + 1;
            if (child + 1 < Count && _nodes[child] <= _nodes[child + 1])
            {
                child++;
            }

            Swap(p, child);
            p = child;
        }

        SiftUp(p);
    }

    private static int Parent(int p) => (p - 1) / 2;

    private void SiftUp(int p)
    {
        for (; p > 0 && _nodes[p] > _nodes[Parent(p)]; p = Parent(p))
        {
            Swap(p, Parent(p));
        }
    }

    private void Swap(int p, int q) => (_nodes[p], _nodes[q]) = (_nodes[q], _nodes[p]);
}
