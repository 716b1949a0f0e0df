using LodestarPort.Numerics;

namespace LodestarPort.Splits;

/// <summary>Each fold's test samples under KFold and StratifiedKFold, as docs/spec-splits.md gives them.</summary>
public static class Folds
{
    public static int[][] Plain(int n, int foldCount, bool shuffle, long? seed)
    {
        var arrange = Arrangement(n, foldCount, shuffle, seed);
        int[] order = arrange(Enumerable.Range(0, n));
        return Enumerable.Range(0, foldCount).Select(fold => order[Start(fold)..Start(fold + 1)].Order().ToArray()).ToArray();

        int Start(int fold) => fold * (n / foldCount) + Math.Min(fold, n % foldCount);
    }

    public static int[][] Stratified(Label[] y, int foldCount, bool shuffle, long? seed)
    {
        var arrange = Arrangement(y.Length, foldCount, shuffle, seed);

        // GroupBy keeps the order of first appearance.
        int[][] classes = Enumerable.Range(0, y.Length).GroupBy(i => y[i], (_, members) => members.ToArray()).ToArray();
        Require(classes.Any(members => members.Length >= foldCount), "n_splits is above the size of every class.");
        var foldOf = new int[y.Length];
        int dealt = 0;
        foreach (int[] members in classes)
        {
            int[] folds = arrange(Enumerable.Range(dealt, members.Length).Select(card => card % foldCount).Order());
            foreach (var (member, fold) in members.Zip(folds))
            {
                foldOf[member] = fold;
            }

            dealt += members.Length;
        }

        var tests = Enumerable.Range(0, y.Length).ToLookup(i => foldOf[i]);
        return Enumerable.Range(0, foldCount).Select(fold => tests[fold].ToArray()).ToArray();
    }

    private static Func<IEnumerable<int>, int[]> Arrangement(int n, int foldCount, bool shuffle, long? seed)
    {
        Require(foldCount >= 2 && foldCount <= n, $"n_splits must be from 2 to {n}.");
        Require(shuffle || seed is null, "random_state needs shuffle.");
        return shuffle ? new RandomState(seed).Permutation : Enumerable.ToArray;
    }
}
