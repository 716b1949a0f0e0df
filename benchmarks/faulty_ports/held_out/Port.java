import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Agglomerative clustering over a lower triangle, with a bit set of live slots. */
public final class Port {
    record Merge(int first, int second, double height) {}

    enum Linkage {
        WARD, COMPLETE, AVERAGE, SINGLE;

        double combine(double dik, double djk, double dij, int ni, int nj, int nk) {
            return switch (this) {
                case SINGLE -> Math.min(dik, djk);
                case COMPLETE -> Math.max(dik, djk);
                case AVERAGE -> (ni * dik + nj * djk) / (ni + nj);
                case WARD -> {
                    double t = 1.0 / (ni + nj + nk);
                    yield Math.sqrt((nk + ni) * t * dik * dik + (nk + nj) * t * djk * djk - nk * t * dij * dij);
                }
            };
        }
    }

    static void require(boolean condition, String message) {
        if (!condition) throw new IllegalArgumentException(message);
    }

    static double distance(double[] p, double[] q) {
        double sum = 0.0;
        for (int f = 0; f < p.length; f++) {
            sum += (p[f] - q[f]) * (p[f] - q[f]);
        }
        return Math.sqrt(sum);
    }

    static final class Agglomerator {
        private final int n;
        private final double[][] triangle;
        private final int[] sizes;
        private final BitSet live = new BitSet();
        private final List<Merge> merges = new ArrayList<>();

        Agglomerator(double[][] data) {
            n = data.length;
            triangle = new double[n][];
            for (int i = 0; i < n; i++) {
                triangle[i] = new double[i];
                for (int j = 0; j < i; j++) set(i, j, distance(data[i], data[j]));
            }
            sizes = new int[n];
            Arrays.fill(sizes, 1);
            live.set(0, n);
        }

        private double get(int i, int j) {
            return i > j ? triangle[i][j] : triangle[j][i];
        }

        private void set(int i, int j, double value) {
            require(Double.isFinite(value), "overflow");
            triangle[Math.max(i, j)][Math.min(i, j)] = value;
        }

        List<Merge> run(Linkage linkage) {
            if (linkage == Linkage.SINGLE) prim();
            else followChain(linkage);
            return merges;
        }

        private void followChain(Linkage linkage) {
            Deque<Integer> stack = new ArrayDeque<>();
            while (merges.size() < n - 1) {
                if (stack.isEmpty()) stack.push(live.nextSetBit(0));
                int top = stack.pop();
                int below = stack.isEmpty() ? -1 : stack.peek();
                int closest = closest(top, below);
                if (closest == below) {
                    stack.pop();
                    merge(Math.min(top, below), Math.max(top, below), linkage);
                } else {
                    stack.push(top);
                    stack.push(closest);
                }
            }
        }

        private int closest(int from, int incumbent) {
            int best = incumbent;
            for (int k = live.nextSetBit(0); k >= 0; k = live.nextSetBit(k + 1)) {
                if (k != from && (best < 0 || get(from, k) < get(from, best))) best = k;
            }
            return best;
        }

        /** Moves cluster i into slot j. */
        private void merge(int i, int j, Linkage linkage) {
            double dij = get(i, j);
            merges.add(new Merge(i, j, dij));
            live.clear(i);
            for (int k = live.nextSetBit(0); k >= 0; k = live.nextSetBit(k + 1)) {
                if (k == j) continue;
                set(j, k, linkage.combine(get(i, k), get(j, k), dij, sizes[i], sizes[j], sizes[k]));
            }
            sizes[j] += sizes[i];
        }

        private void prim() {
            double[] cost = new double[n];
            Arrays.fill(cost, Double.POSITIVE_INFINITY);
            int latest = 0;
            while (merges.size() < n - 1) {
                live.clear(latest);
                int cheapest = -1;
                for (int v = live.nextSetBit(0); v >= 0; v = live.nextSetBit(v + 1)) {
                    cost[v] = Math.min(cost[v], get(latest, v));
                    if (cheapest < 0 || cost[v] < cost[cheapest]) cheapest = v;
                }
                merges.add(new Merge(latest, cheapest, cost[cheapest]));
                latest = cheapest;
            }
        }
    }

    static final class Dendrogram {
        final int leaves;
        final int[][] children;
        final double[] heights;
        private final int[] parent;

        Dendrogram(List<Merge> merges, Linkage linkage) {
            merges.sort(Comparator.comparingDouble(Merge::height));
            leaves = merges.size() + 1;
            children = new int[leaves - 1][];
            heights = new double[leaves - 1];
            parent = new int[2 * leaves - 1];
            Arrays.fill(parent, -1);
            for (int row = 0; row < leaves - 1; row++) {
                Merge merge = merges.get(row);
                int[] pair = {root(merge.first()), root(merge.second())};
                parent[pair[0]] = parent[pair[1]] = leaves + row;
                if (linkage != Linkage.SINGLE) Arrays.sort(pair);
                children[row] = pair;
                heights[row] = merge.height();
            }
        }

        private int root(int node) {
            while (parent[node] >= 0) node = parent[node];
            return node;
        }

        int clustersAt(double threshold) {
            int count = 1;
            for (double height : heights) {
                if (height >= threshold) count++;
            }
            return count;
        }

        /** The nodes at the cut, as they lie in a max-heap. */
        private List<Integer> frontier(int clusters) {
            List<Integer> heap = new ArrayList<>(List.of(2 * leaves - 2));
            while (heap.size() < clusters) {
                int[] pair = children[heap.get(0) - leaves];
                heap.add(pair[0]);
                swim(heap, heap.size() - 1);
                heap.set(0, pair[1]);
                sink(heap, 0);
            }
            return heap;
        }

        private static void swim(List<Integer> heap, int at) {
            for (; at > 0 && heap.get(at) > heap.get((at - 1) / 2); at = (at - 1) / 2) {
                Collections.swap(heap, at, (at - 1) / 2);
            }
        }

        private static void sink(List<Integer> heap, int at) {
            int largest = at;
            for (int child = 2 * at + 1; child <= 2 * at + 2 && child < heap.size(); child++) {
                if (heap.get(child) > heap.get(largest)) largest = child;
            }
            if (largest == at) return;
            Collections.swap(heap, at, largest);
            sink(heap, largest);
        }

        int[] labels(int clusters) {
            List<Integer> roots = frontier(clusters);
            Map<Integer, Integer> labelOf = new HashMap<>();
            for (int node : roots) labelOf.put(node, labelOf.size());
            int[] labels = new int[leaves];
            for (int leaf = 0; leaf < leaves; leaf++) {
                int node = leaf;
                while (!labelOf.containsKey(node)) node = parent[node];
                labels[leaf] = labelOf.get(node);
            }
            return labels;
        }
    }

    /** Just enough JSON. Strings keep their escapes. */
    static final class Json {
        private final String text;
        private int at;

        Json(String text) {
            this.text = text;
        }

        private boolean accept(char c) {
            while (text.charAt(at) == ' ') at++;
            if (text.charAt(at) != c) return false;
            at++;
            return true;
        }

        Object value() {
            if (accept('{')) {
                Map<Object, Object> map = new HashMap<>();
                for (; !accept('}'); accept(',')) {
                    Object key = value();
                    accept(':');
                    map.put(key, value());
                }
                return map;
            }
            if (accept('[')) {
                List<Object> list = new ArrayList<>();
                for (; !accept(']'); accept(',')) list.add(value());
                return list;
            }
            int start = at;
            if (accept('"')) {
                while (text.charAt(at) != '"') at += text.charAt(at) == '\\' ? 2 : 1;
                return text.substring(start + 1, at++);
            }
            while (",]} ".indexOf(text.charAt(at)) < 0) at++;
            String token = text.substring(start, at);
            if (token.equals("null")) return null;
            if (token.equals("true") || token.equals("false")) return Boolean.valueOf(token);
            return Double.parseDouble(token);
        }
    }

    static double number(Object value) {
        double x = value instanceof Number known ? known.doubleValue() : Double.NaN;
        require(Double.isFinite(x), "not a finite number");
        return x;
    }

    static double[][] matrix(List<?> rows) {
        require(rows.size() >= 2, "at least two samples are required");
        int width = ((List<?>) rows.get(0)).size();
        require(width > 0, "at least one feature is required");
        double[][] data = new double[rows.size()][width];
        for (int i = 0; i < data.length; i++) {
            List<?> row = (List<?>) rows.get(i);
            require(row.size() == width, "rows differ in length");
            for (int f = 0; f < width; f++) data[i][f] = number(row.get(f));
        }
        return data;
    }

    static String format(double height) {
        return Double.toString(height);
    }

    static String handle(Map<?, ?> request) {
        if (!"agglomerative".equals(request.get("op")) || request.get("connectivity") != null) {
            return "\"unsupported\":\"request\"";
        }
        Linkage linkage = Linkage.valueOf(((String) request.get("linkage")).toUpperCase(Locale.ROOT));
        if (!Set.of("euclidean", "l2").contains(request.get("metric"))) {
            require(linkage != Linkage.WARD, "ward requires the euclidean metric");
            return "\"unsupported\":\"metric\"";
        }
        double[][] data = matrix((List<?>) request.get("samples"));
        Object count = request.get("n_clusters");
        Object threshold = request.get("distance_threshold");
        require((count == null) != (threshold == null), "exactly one cut is required");
        require(count == null || number(count) >= 1, "too few clusters");
        require(count == null || number(count) <= data.length, "too many clusters");
        require(threshold == null || number(threshold) >= 0, "negative threshold");

        Dendrogram tree = new Dendrogram(new Agglomerator(data).run(linkage), linkage);
        int clusters = count != null ? (int) number(count) : tree.clustersAt(number(threshold));
        StringJoiner heights = new StringJoiner(",", "[", "]");
        for (double height : tree.heights) heights.add(format(height));
        return "\"children\":" + Arrays.deepToString(tree.children)
                + ",\"distances\":" + heights
                + ",\"labels\":" + Arrays.toString(tree.labels(clusters))
                + ",\"n_clusters\":" + clusters;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        for (String line; (line = in.readLine()) != null; ) {
            Map<?, ?> request = (Map<?, ?>) new Json(line).value();
            String body;
            try {
                body = handle(request);
            } catch (IllegalArgumentException refusal) {
                body = "\"error\":\"" + refusal.getMessage() + "\"";
            }
            out.println("{\"id\":\"" + request.get("id") + "\"," + body + "}");
        }
    }
}
