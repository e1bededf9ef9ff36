#include <judge/validator.hpp>

int main() {
  return judge::validate([](judge::Reader& in) {
    const int n = in.integer("n");
    in.space();
    const int moves = in.integer("moves");
    in.newline();
    for (int move = 0; move < moves; ++move) {
      in.integers(2, "a row or column", 1, n);
      in.newline();
    }
  });
}
