// Agglomerative clustering over a condensed distance vector.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

using Point = std::vector<double>;

struct Refusal { const char* why; };
struct Step { int a, b; double height; };

struct Request {
    std::string id, op, linkage, metric;
    std::vector<Point> samples;
    std::optional<double> clusters, threshold;
    bool graph = false;
};

// Reads the flat requests of the protocol. Strings keep their escapes.
class Reader {
public:
    explicit Reader(const char* text) : at(text) {}

    Request request() {
        Request r;
        eat('{');
        do {
            std::string key = text();
            eat(':');
            if (peek() == 'n') skip();
            else if (key == "id") r.id = text();
            else if (key == "op") r.op = text();
            else if (key == "linkage") r.linkage = text();
            else if (key == "metric") r.metric = text();
            else if (key == "samples") r.samples = rows();
            else if (key == "n_clusters") r.clusters = number();
            else if (key == "distance_threshold") r.threshold = number();
            else { r.graph |= key == "connectivity"; skip(); }
        } while (eat(','));
        return r;
    }

private:
    const char* at;

    char peek() { while (*at == ' ') ++at; return *at; }
    bool eat(char c) { if (peek() != c) return false; ++at; return true; }

    std::string text() {
        eat('"');
        const char* start = at;
        while (*at != '"') at += *at == '\\' ? 2 : 1;
        return std::string(start, at++);
    }

    double number() {
        if (peek() == '"') return std::atof(text().c_str());
        char* end;
        double value = std::strtod(at, &end);
        at = end;
        return value;
    }

    std::vector<Point> rows() {
        std::vector<Point> all;
        for (eat('['); eat('['); eat(',')) {
            all.emplace_back();
            for (; !eat(']'); eat(',')) all.back().push_back(number());
        }
        eat(']');
        return all;
    }

    void skip() {
        for (int depth = 0; depth > 0 || (peek() != ',' && peek() != '}');) {
            if (peek() == '"') { text(); continue; }
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            ++at;
        }
    }
};

static double checked(double value) {
    if (!std::isfinite(value)) throw Refusal{"a value is not finite"};
    return value;
}

static double euclid(const Point& u, const Point& v) {
    double total = 0;
    for (size_t f = 0; f < u.size(); ++f) {
        double delta = u[f] - v[f];
        total += delta * delta;
    }
    return checked(std::sqrt(total));
}

class Condensed {
public:
    explicit Condensed(const std::vector<Point>& points) : n(points.size()) {
        for (size_t i = 0; i < n; ++i)
            for (size_t j = i + 1; j < n; ++j) cells.push_back(euclid(points[i], points[j]));
    }

    double& operator()(size_t i, size_t j) {
        if (i > j) std::swap(i, j);
        return cells[n * i - i * (i + 1) / 2 + (j - i - 1)];
    }

private:
    size_t n;
    std::vector<double> cells;
};

static double lance_williams(char method, double da, double db, double dab, int na, int nb, int nk) {
    if (method == 'c') return std::max(da, db);
    if (method == 'a') return (na * da + nb * db) / (na + nb);
    double t = 1.0 / (na + nb + nk);
    return std::sqrt((nk + na) * t * da * da + (nk + nb) * t * db * db - nk * t * dab * dab);
}

static std::vector<Step> nn_chain(const std::vector<Point>& points, char method) {
    const int n = points.size();
    Condensed dist(points);
    std::vector<int> count(n, 1), chain(n);
    std::vector<Step> steps;
    int length = 0;
    for (int step = 0; step < n - 1; ++step) {
        if (length == 0) {
            int first = 0;
            while (count[first] == 0) ++first;
            chain[length++] = first;
        }
        int a, b;
        double best;
        while (true) {
            a = chain[length - 1];
            b = length > 1 ? chain[length - 2] : -1;
            best = length > 1 ? dist(a, b) : INFINITY;
            for (int i = 0; i < n; ++i) {
                if (i == a || count[i] == 0) continue;
                if (dist(a, i) < best) { best = dist(a, i); b = i; }
            }
            if (length > 1 && b == chain[length - 2]) break;
            chain[length++] = b;
        }
        length -= 2;
        if (a > b) std::swap(a, b);
        steps.push_back({a, b, best});
        const int na = count[a], nb = count[b];
        count[a] = 0;
        count[b] = na + nb;
        for (int k = 0; k < n; ++k) {
            if (k == b || count[k] == 0) continue;
            dist(k, b) = checked(lance_williams(method, dist(k, a), dist(k, b), best, na, nb, count[k]));
        }
    }
    return steps;
}

static std::vector<Step> spanning_tree(const std::vector<Point>& points) {
    std::vector<int> outside;
    for (size_t i = 1; i < points.size(); ++i) outside.push_back(i);
    std::vector<double> key(points.size(), INFINITY);
    std::vector<Step> steps;
    for (int current = 0; !outside.empty();) {
        for (int j : outside) key[j] = std::min(key[j], euclid(points[current], points[j]));
        auto pick = std::min_element(outside.begin(), outside.end(),
                                     [&](int i, int j) { return key[i] < key[j]; });
        steps.push_back({current, *pick, key[*pick]});
        current = *pick;
        outside.erase(pick);
    }
    return steps;
}

// Sorts the steps, and turns their samples into node numbers.
static void relabel(std::vector<Step>& steps, bool smaller_first) {
    std::stable_sort(steps.begin(), steps.end(),
                     [](const Step& l, const Step& r) { return l.height < r.height; });
    int node = steps.size() + 1;
    std::vector<int> up(2 * node - 1, -1);
    for (Step& s : steps) {
        while (up[s.a] >= 0) s.a = up[s.a];
        while (up[s.b] >= 0) s.b = up[s.b];
        up[s.a] = up[s.b] = node++;
        if (smaller_first && s.a > s.b) std::swap(s.a, s.b);
    }
}

// The nodes at the cut, as they lie in a max-heap.
static std::vector<int> top_nodes(const std::vector<Step>& steps, size_t wanted) {
    const int n = steps.size() + 1;
    std::vector<int> heap{2 * n - 2};
    while (heap.size() < wanted) {
        const Step& s = steps[heap[0] - n];
        heap.push_back(s.a);
        for (size_t p = heap.size() - 1; p > 0 && heap[p] > heap[(p - 1) / 2]; p = (p - 1) / 2)
            std::swap(heap[p], heap[(p - 1) / 2]);
        heap[0] = s.b;
        for (size_t p = 0, c; (c = 2 * p + 1) < heap.size(); p = c) {
            if (c + 1 < heap.size() && heap[c + 1] > heap[c]) ++c;
            if (heap[p] > heap[c]) break;
            std::swap(heap[p], heap[c]);
        }
    }
    return heap;
}

static std::vector<int> flatten(const std::vector<Step>& steps, int clusters) {
    const int n = steps.size() + 1;
    std::vector<int> tops = top_nodes(steps, clusters), label(2 * n - 1);
    for (size_t p = 0; p < tops.size(); ++p) label[tops[p]] = p;
    for (int k = n - clusters - 1; k >= 0; --k) label[steps[k].a] = label[steps[k].b] = label[n + k];
    label.resize(n);
    return label;
}

static void validate(const Request& r) {
    if (r.samples.size() < 2) throw Refusal{"too few samples"};
    for (const Point& p : r.samples) {
        if (p.empty() || p.size() != r.samples[0].size()) throw Refusal{"bad shape"};
        for (double value : p) checked(value);
    }
    if (r.clusters.has_value() == r.threshold.has_value()) throw Refusal{"need exactly one cut"};
    if (r.clusters && (*r.clusters < 1 || *r.clusters > r.samples.size())) throw Refusal{"bad count"};
    if (r.threshold && checked(*r.threshold) < 0) throw Refusal{"negative threshold"};
}

static void answer(const Request& r) {
    const bool euclidean = r.metric == "euclidean" || r.metric == "l2";
    if (r.linkage == "ward" && !euclidean) throw Refusal{"ward is euclidean only"};
    if (r.op != "agglomerative" || r.graph || !euclidean) {
        std::printf("\"unsupported\":\"plain euclidean clustering only\"");
        return;
    }
    validate(r);
    const bool single = r.linkage == "single";
    std::vector<Step> steps = single ? spanning_tree(r.samples) : nn_chain(r.samples, r.linkage[0]);
    relabel(steps, !single);
    int clusters = r.clusters.value_or(1);
    if (r.threshold)
        for (const Step& s : steps) clusters += s.height >= *r.threshold;
    std::vector<int> labels = flatten(steps, clusters);

    std::printf("\"children\":[");
    for (size_t k = 0; k < steps.size(); ++k) std::printf("%s[%d,%d]", k ? "," : "", steps[k].a, steps[k].b);
    std::printf("],\"distances\":[");
    for (size_t k = 0; k < steps.size(); ++k) std::printf("%s%.17g", k ? "," : "", steps[k].height);
    std::printf("],\"labels\":[");
    for (size_t i = 0; i < labels.size(); ++i) std::printf("%s%d", i ? "," : "", labels[i]);
    std::printf("],\"n_clusters\":%d", clusters);
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        Request r = Reader(line.c_str()).request();
        std::printf("{\"id\":\"%s\",", r.id.c_str());
        try {
            answer(r);
        } catch (const Refusal& refusal) {
            std::printf("\"error\":\"%s\"", refusal.why);
        }
        std::printf("}\n");
        std::fflush(stdout);
    }
}
