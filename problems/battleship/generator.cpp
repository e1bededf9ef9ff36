#include <judge/generator.hpp>

// The input is the interactor's secret: a line "n row column" for each game.
int main() {
  return judge::generate([](judge::Generator& gen) {
    const std::string shape = gen.shape({"random", "corners", "diagonal", "other-diagonal", "every-square"});
    const int games = gen.integer("T");
    gen.line(games);
    int game = 0;
    gen.repeat(games, [&] {
      const int n = gen.integer("n");
      judge::Cell ship{gen.between(1, n), gen.between(1, n)};
      if (shape == "corners") ship = {gen.pick({1, n}), gen.pick({1, n})};
      if (shape == "diagonal") ship = {game % n + 1, game % n + 1};
      if (shape == "other-diagonal") ship = {game % n + 1, n - game % n};
      if (shape == "every-square") ship = {game / n % n + 1, game % n + 1};
      gen.line(n, ship.row, ship.column);
      ++game;
    });
  });
}
