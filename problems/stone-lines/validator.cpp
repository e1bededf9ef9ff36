#include <judge/validator.hpp>

int main() {
  return judge::validate([](judge::Reader& in) {
    const int boards = in.integer("T");
    in.newline();
    for (int board = 0; board < boards; ++board) {
      const int n = in.integer("n");
      in.newline();
      in.grid(n, n, ".BW");
    }
  });
}
