// Agglomerative clustering with euclidean distances: a JSON request a line in, a reply a line out.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

using Point = std::vector<double>;
using Pair = std::pair<int, int>;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Json {
    enum Kind { Null, Bool, Number, String, Array, Object } kind = Null;
    double number = 0;
    std::string text;  // A string's contents, still escaped.
    std::vector<std::string> keys;
    std::vector<Json> items;

    const Json* get(const char* key) const {
        for (size_t i = 0; i < keys.size(); ++i)
            if (keys[i] == key && items[i].kind != Null) return &items[i];
        return nullptr;
    }
    std::string textOr(const char* key, const char* fallback) const {
        const Json* field = get(key);
        return field ? field->text : fallback;
    }
};

class Parser {
public:
    explicit Parser(const char* text) : at(text) {}

    Json value() {
        Json out;
        if (eat('{')) {
            out.kind = Json::Object;
            if (eat('}')) return out;
            do {
                out.keys.push_back(value().text);
                eat(':');
                out.items.push_back(value());
            } while (eat(','));
            eat('}');
        } else if (eat('[')) {
            out.kind = Json::Array;
            if (eat(']')) return out;
            do out.items.push_back(value());
            while (eat(','));
            eat(']');
        } else if (eat('"')) {
            out.kind = Json::String;
            while (*at && *at != '"') {
                if (*at == '\\' && at[1]) out.text += *at++;
                out.text += *at++;
            }
            eat('"');
        } else if (std::isalpha(static_cast<unsigned char>(*at))) {
            out.kind = *at == 'n' ? Json::Null : Json::Bool;
            while (std::isalpha(static_cast<unsigned char>(*at))) ++at;
        } else {
            const char* start = at;
            while (std::isalnum(static_cast<unsigned char>(*at)) || *at == '.' || *at == '-' || *at == '+') ++at;
            out.kind = Json::Number;
            out.number = toNumber(std::string(start, at));
        }
        return out;
    }

private:
    static double toNumber(const std::string& token) {
        return std::strtod(token.c_str(), nullptr);
    }
    bool eat(char c) {
        while (std::isspace(static_cast<unsigned char>(*at))) ++at;
        if (*at != c) return false;
        ++at;
        return true;
    }
    const char* at;
};

static double checked(double value) {
    if (!std::isfinite(value)) throw Refusal("a value is not finite");
    return value;
}

static double finiteNumber(const Json& value) {
    if (value.kind != Json::Number) throw Refusal("not a finite number");
    return checked(value.number);
}

static std::vector<Point> readPoints(const Json* samples) {
    if (!samples || samples->items.size() < 2) throw Refusal("at least two samples are needed");
    const size_t width = samples->items[0].items.size();
    if (width == 0) throw Refusal("no features");
    std::vector<Point> points;
    for (const Json& row : samples->items) {
        if (row.items.size() != width) throw Refusal("rows differ in length");
        Point point;
        for (const Json& cell : row.items) point.push_back(finiteNumber(cell));
        points.push_back(point);
    }
    return points;
}

static double euclidean(const Point& a, const Point& b) {
    double sum = 0;
    for (size_t f = 0; f < a.size(); ++f) {
        const double gap = a[f] - b[f];
        sum += gap * gap;
    }
    return checked(std::sqrt(sum));
}

// The strict lower triangle of a symmetric matrix.
class Triangle {
public:
    explicit Triangle(size_t n) : cells(n * (n - 1) / 2) {}
    double& operator()(size_t i, size_t j) {
        if (i < j) std::swap(i, j);
        return cells[i * (i - 1) / 2 + j];
    }

private:
    std::vector<double> cells;
};

enum class Linkage { Ward, Complete, Average, Single };

struct Merge {
    int p, q;
    double height;
};

static double update(Linkage linkage, double dx, double dy, double dxy, double nx, double ny, double ni) {
    if (linkage == Linkage::Complete) return std::max(dx, dy);
    if (linkage == Linkage::Average) return (nx * dx + ny * dy) / (nx + ny);
    const double t = 1 / (nx + ny + ni);
    return std::sqrt((ni + nx) * t * dx * dx + (ni + ny) * t * dy * dy - ni * t * dxy * dxy);
}

static std::vector<Merge> chainMerges(const std::vector<Point>& points, Linkage linkage) {
    const int n = points.size();
    Triangle dist(n);
    for (int i = 1; i < n; ++i)
        for (int j = 0; j < i; ++j) dist(i, j) = euclidean(points[i], points[j]);
    std::vector<int> size(n, 1);
    std::vector<int> live(n), chain;
    std::iota(live.begin(), live.end(), 0);
    std::vector<Merge> merges;
    while (live.size() > 1) {
        if (chain.empty()) chain.push_back(live.front());
        int tip, previous;
        double least;
        while (true) {
            tip = chain.back();
            previous = chain.size() > 1 ? chain[chain.size() - 2] : -1;
            int nearest = previous;
            least = previous < 0 ? kInfinity : dist(tip, previous);
            for (int other : live) {
                if (other != tip && dist(tip, other) < least) {
                    nearest = other;
                    least = dist(tip, other);
                }
            }
            if (nearest == previous) break;
            chain.push_back(nearest);
        }
        chain.resize(chain.size() - 2);
        const int x = std::min(tip, previous), y = std::max(tip, previous);
        merges.push_back({x, y, least});
        live.erase(std::find(live.begin(), live.end(), x));
        for (int i : live) {
            if (i == y) continue;
            dist(y, i) = checked(update(linkage, dist(x, i), dist(y, i), least, size[x], size[y], size[i]));
        }
        size[y] += size[x];
    }
    return merges;
}

static std::vector<Merge> primMerges(const std::vector<Point>& points) {
    const int n = points.size();
    std::vector<double> reach(n, kInfinity);
    std::vector<bool> inside(n, false);
    std::vector<Merge> merges;
    int last = 0;
    for (int step = 1; step < n; ++step) {
        inside[last] = true;
        int next = -1;
        for (int j = 0; j < n; ++j) {
            if (inside[j]) continue;
            reach[j] = std::min(reach[j], euclidean(points[last], points[j]));
            if (next < 0 || reach[j] < reach[next]) next = j;
        }
        merges.push_back({last, next, reach[next]});
        last = next;
    }
    return merges;
}

struct Tree {
    std::vector<Pair> children;
    std::vector<double> heights;
};

static Tree buildTree(std::vector<Merge> merges, Linkage linkage) {
    const int n = merges.size() + 1;
    const auto lower = [](const Merge& a, const Merge& b) { return a.height < b.height; };
    std::stable_sort(merges.begin(), merges.end(), lower);
    std::vector<int> parent(2 * n - 1);
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](int node) {
        while (parent[node] != node) node = parent[node] = parent[parent[node]];
        return node;
    };
    Tree tree;
    int fresh = n;
    for (const Merge& merge : merges) {
        int left = root(merge.p), right = root(merge.q);
        parent[left] = parent[right] = fresh++;
        if (linkage != Linkage::Single && left > right) std::swap(left, right);
        tree.children.emplace_back(left, right);
        tree.heights.push_back(merge.height);
    }
    return tree;
}

static void siftUp(std::vector<int>& heap, size_t at) {
    for (; at > 0 && heap[at] < heap[(at - 1) / 2]; at = (at - 1) / 2) std::swap(heap[at], heap[(at - 1) / 2]);
}

static void replaceTop(std::vector<int>& heap, int entry) {
    heap[0] = entry;
    size_t at = 0;
    while (2 * at + 1 < heap.size()) {
        size_t child = 2 * at + 1;
        if (child + 1 < heap.size() && !(heap[child] < heap[child + 1])) ++child;
        std::swap(heap[at], heap[child]);
        at = child;
    }
    siftUp(heap, at);
}

static std::vector<int> cutTree(const Tree& tree, int count) {
    const int n = tree.children.size() + 1;
    std::vector<int> heap{-(2 * n - 2)};
    for (int undone = 1; undone < count; ++undone) {
        const Pair row = tree.children.at(-heap[0] - n);
        heap.push_back(-row.first);
        siftUp(heap, heap.size() - 1);
        replaceTop(heap, -row.second);
    }
    std::vector<int> labels(2 * n - 1, -1);
    for (size_t p = 0; p < heap.size(); ++p) labels[-heap[p]] = p;
    for (int node = 2 * n - 2; node >= n; --node) {
        const Pair row = tree.children[node - n];
        if (labels[node] >= 0) labels[row.first] = labels[row.second] = labels[node];
    }
    labels.resize(n);
    return labels;
}

static std::string show(int value) { return std::to_string(value); }

static std::string show(const Pair& row) { return "[" + show(row.first) + "," + show(row.second) + "]"; }

static std::string show(double value) {
    char buffer[400];
    std::snprintf(buffer, sizeof buffer, "%.17g", value);
    return buffer;
}

template <class T>
static std::string show(const std::vector<T>& values) {
    std::string out;
    for (const T& value : values) out += (out.empty() ? "" : ",") + show(value);
    return "[" + out + "]";
}

static std::string cluster(const Json& request, Linkage linkage) {
    const std::vector<Point> points = readPoints(request.get("samples"));
    const Json* wanted = request.get("n_clusters");
    const Json* limit = request.get("distance_threshold");
    if (!wanted == !limit) throw Refusal("give exactly one of n_clusters and distance_threshold");
    int count = 0;
    double threshold = 0;
    if (wanted) {
        const double k = finiteNumber(*wanted);
        if (k < 1 || k > points.size() || k != std::floor(k)) throw Refusal("bad n_clusters");
        count = k;
    } else {
        threshold = finiteNumber(*limit);
        if (threshold < 0) throw Refusal("bad distance_threshold");
    }
    const Tree tree = buildTree(linkage == Linkage::Single ? primMerges(points) : chainMerges(points, linkage), linkage);
    if (!wanted) {
        const auto first = std::lower_bound(tree.heights.begin(), tree.heights.end(), threshold);
        count = 1 + (tree.heights.end() - first);
    }
    return "\"children\":" + show(tree.children) + ",\"distances\":" + show(tree.heights) +
           ",\"labels\":" + show(cutTree(tree, count)) + ",\"n_clusters\":" + show(count);
}

static std::string answer(const Json& request) {
    static const std::vector<std::string> fields{"id", "op", "samples", "linkage", "metric", "n_clusters", "distance_threshold"};
    static const std::vector<std::string> linkages{"ward", "complete", "average", "single"};
    const auto linkage = std::find(linkages.begin(), linkages.end(), request.textOr("linkage", "ward"));
    bool supported = request.textOr("op", "") == "agglomerative" &&
                     request.textOr("metric", "euclidean") == "euclidean" && linkage != linkages.end();
    for (const std::string& key : request.keys)
        if (request.get(key.c_str()) && std::find(fields.begin(), fields.end(), key) == fields.end()) supported = false;
    if (!supported) return "\"unsupported\":\"only plain euclidean agglomerative clustering\"";
    try {
        return cluster(request, static_cast<Linkage>(linkage - linkages.begin()));
    } catch (const Refusal& refusal) {
        return std::string("\"error\":\"") + refusal.what() + "\"";
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        const Json request = Parser(line.c_str()).value();
        if (request.kind != Json::Object) continue;
        const std::string body = answer(request);
        std::cout << "{\"id\":\"" << request.textOr("id", "") << "\"," << body << "}" << std::endl;
    }
}
