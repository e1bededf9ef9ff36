#pragma once

#include <utility>
#include <vector>

#include "sequences.hpp"

namespace judge {

/// Vertices are counted from 1.
using Edge = std::pair<int, int>;

enum class TreeShape : std::uint8_t { bushy, path, star, binary, deep };

/// Renames the vertices, and shuffles the edges and their ends.
inline void scramble(Random& random, int vertices, std::vector<Edge>& edges) {
  const std::vector<int> names = random_permutation(random, vertices);
  random.part([&] {
    for (auto& [from, to] : edges) {
      from = names.at(static_cast<std::size_t>(from - 1));
      to = names.at(static_cast<std::size_t>(to - 1));
      if (random.chance(50)) std::swap(from, to);
    }
  });
  random.shuffle(edges);
}

/// A tree rooted at 1, as (parent, child) with the parent lower, in order of the child.
inline std::vector<Edge> rooted_tree(Random& random, int vertices, TreeShape shape = TreeShape::bushy) {
  std::vector<Edge> edges;
  random.part([&] {
    for (int child = 2; child <= vertices; ++child) {
      int parent = 1;
      if (shape == TreeShape::bushy) parent = random.between(1, child - 1);
      if (shape == TreeShape::path) parent = child - 1;
      if (shape == TreeShape::binary) parent = child / 2;
      if (shape == TreeShape::deep) parent = random.between(std::max(1, child - 4), child - 1);
      edges.emplace_back(parent, child);
    }
  });
  return edges;
}

inline std::vector<Edge> random_tree(Random& random, int vertices, TreeShape shape = TreeShape::bushy) {
  std::vector<Edge> edges = rooted_tree(random, vertices, shape);
  scramble(random, vertices, edges);
  return edges;
}

/// An undirected graph with no loop and no repeated edge.
inline std::vector<Edge> random_graph(Random& random, int vertices, int edge_count, bool connected = false) {
  std::vector<Edge> edges = connected ? rooted_tree(random, vertices) : std::vector<Edge>();
  const long long pairs = 1LL * vertices * (vertices - 1) / 2;
  const auto in_tree = static_cast<int>(edges.size());
  if (edge_count < in_tree || edge_count > pairs) {
    throw std::invalid_argument("no such graph has " + std::to_string(vertices) + " vertices and " +
                                std::to_string(edge_count) + " edges");
  }
  // Number the pairs that are still free, in order of their higher vertex, and draw from those numbers.
  std::vector<long long> numbers = distinct_array(random, edge_count - in_tree, 0LL, pairs - in_tree - 1);
  std::sort(numbers.begin(), numbers.end());
  const int taken = connected ? 1 : 0;
  int higher = 2;
  long long first = 0;
  for (const long long number : numbers) {
    for (; number >= first + higher - 1 - taken; ++higher) first += higher - 1 - taken;
    int lower = static_cast<int>(number - first) + 1;
    if (connected && lower >= edges[static_cast<std::size_t>(higher - 2)].first) ++lower;
    edges.emplace_back(lower, higher);
  }
  scramble(random, vertices, edges);
  return edges;
}

}  // namespace judge
