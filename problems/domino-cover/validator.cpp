#include <judge/validator.hpp>

int main() {
  return judge::validate([](judge::Reader& in) {
    const int rows = in.integer("rows");
    in.space();
    const int columns = in.integer("columns");
    in.newline();
    in.grid(rows, columns, ".#");
  });
}
