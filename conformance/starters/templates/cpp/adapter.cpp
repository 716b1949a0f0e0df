// Connects your port to `lodestar-ref check`. Only `cluster` needs changing.

#include <array>
#include <cstdint>
#include <iostream>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// A namespace of its own, so that no name here collides with one in your port.
namespace lodestar_adapter {

using nlohmann::json;
using Pairs = std::vector<std::array<std::int64_t, 2>>;

struct Request {
    std::vector<std::vector<double>> samples;  // Can be empty, or hold NaN and infinities.
    std::string linkage;
    std::string metric;
    std::optional<std::int64_t> n_clusters;  // Can be out of range. Absent with a threshold.
    std::optional<double> distance_threshold;
    std::optional<Pairs> connectivity;  // Edges, in the graph suite.
    std::optional<bool> compute_full_tree;
};

// Row k of `children` creates node n + k, at height `distances[k]`.
struct Clustering {
    Pairs children;
    std::vector<double> distances;
    std::vector<std::int64_t> labels;
    std::int64_t n_clusters = 0;
};

// Your port rejects the input. Any other exception is a crash.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Your port lacks the feature.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

Clustering cluster(const Request& request) {
    // FILL IN: call your port and return a Clustering, or throw Refusal("why").
    throw Unsupported("cluster is not filled in for " + request.linkage);
}

template <typename T>
std::optional<T> optional_field(const json& fields, const char* name) {
    const auto found = fields.find(name);
    if (found == fields.end() || found->is_null()) return std::nullopt;
    return found->get<T>();
}

Request read_request(const json& fields) {
    Request request;
    for (const auto& row : fields.at("samples")) {
        auto& sample = request.samples.emplace_back();
        for (const auto& value : row) {
            // A string is "NaN", "Infinity" or "-Infinity".
            sample.push_back(value.is_string() ? std::stod(value.get<std::string>())
                                               : value.get<double>());
        }
    }
    fields.at("linkage").get_to(request.linkage);
    fields.at("metric").get_to(request.metric);
    request.n_clusters = optional_field<std::int64_t>(fields, "n_clusters");
    request.distance_threshold = optional_field<double>(fields, "distance_threshold");
    request.connectivity = optional_field<Pairs>(fields, "connectivity");
    request.compute_full_tree = optional_field<bool>(fields, "compute_full_tree");
    return request;
}

json answer(const json& fields) {
    if (fields.at("op") != "agglomerative") return {{"unsupported", "this adapter only clusters"}};
    try {
        const Clustering result = cluster(read_request(fields));
        return {{"children", result.children},
                {"distances", result.distances},
                {"labels", result.labels},
                {"n_clusters", result.n_clusters}};
    } catch (const Refusal& why) {
        return {{"error", why.what()}};
    } catch (const Unsupported& why) {
        return {{"unsupported", why.what()}};
    }
}

}  // namespace lodestar_adapter

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        const auto fields = nlohmann::json::parse(line);
        auto reply = lodestar_adapter::answer(fields);
        reply["id"] = fields.at("id");
        std::cout << reply.dump() << std::endl;
    }
}
