#include <judge/validator.hpp>

int main() {
  return judge::validate([](judge::Reader& in) {
    const judge::Grid board = in.grid(8, 8, ".RB");
    in.require_bound("pieces", 64 - static_cast<int>(board.cells_with('.').size()));
  });
}
