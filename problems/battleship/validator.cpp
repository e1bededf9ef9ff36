#include <judge/validator.hpp>

int main() {
  return judge::validate([](judge::Reader& in) {
    const int games = in.integer("T");
    in.newline();
    for (int game = 0; game < games; ++game) {
      const int n = in.integer("n");
      in.space();
      in.integers(2, "the ship's row or column", 1, n);
      in.newline();
    }
  });
}
