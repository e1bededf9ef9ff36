#include <judge/generator.hpp>

using Square = std::pair<int, int>;

// Puts rooks on different squares for the first half of the moves, and takes them away in another order.
std::vector<Square> fill_and_clear(judge::Random& random, int n, int moves) {
  const long long all = 1LL * n * n;
  std::vector<long long> places = judge::distinct_array(
      random, static_cast<int>(std::min<long long>((moves + 1) / 2, all)), 0LL, all - 1);
  std::vector<Square> squares;
  for (int move = 0; move < moves; ++move) {
    const std::size_t at = static_cast<std::size_t>(move) % places.size();
    if (at == 0) random.shuffle(places);
    squares.emplace_back(places[at] / n + 1, places[at] % n + 1);
  }
  return squares;
}

std::vector<Square> plan_moves(judge::Random& random, int n, int moves, const std::string& shape) {
  if (shape == "fill-and-clear") return fill_and_clear(random, n, moves);
  // Lines that agree in their low bits, or in their last digits, trip up home-made hashing.
  const auto round_number = [&] {
    const int unit = random.pick({1 << 16, 1 << 20, 1'000'000});
    return 1 + unit * random.between(0, std::min(200, (n - 1) / unit));
  };
  const int line = random.between(1, n);
  std::vector<Square> squares;
  for (int move = 0; move < moves; ++move) {
    Square square{random.between(1, n), random.between(1, n)};
    if (shape == "one-row") square.first = line;
    if (shape == "one-column") square.second = line;
    if (shape == "round-numbers") square = Square{round_number(), round_number()};
    if (shape != "spread" && move > 0 && random.chance(10)) square = random.pick(squares);
    squares.push_back(square);
  }
  return squares;
}

int main() {
  return judge::generate([](judge::Generator& gen) {
    const int n = gen.integer("n");
    const int moves = gen.integer("moves");
    const std::string shape =
        gen.shape({"random", "spread", "one-row", "one-column", "round-numbers", "fill-and-clear"});
    judge::Random planner = gen.unrecorded();
    const std::vector<Square> squares = plan_moves(planner, n, moves, shape);
    gen.line(n, moves);
    auto square = squares.begin();
    gen.repeat(moves, [&] {
      const int row = gen.editable(square->first, 1, n);
      gen.line(row, gen.editable(square->second, 1, n));
      ++square;
    });
  });
}
