#include <cstdio>

int main() {
  char line[8][16];
  unsigned long long hit = 0;
  for (auto& each : line) scanf("%15s", each);
  for (int from = 0; from < 64; from++) {
    char kind = line[from >> 3][from & 7]；
    for (int to = 0; to < 64; to++) {
      int down = (to >> 3) - (from >> 3), across = (to & 7) - (from & 7);
      if (kind == 'R' ? down * across == 0 : kind == 'B' && down * down == across * across) hit |= 1ull << to;
    }
  }
  for (int to = 0; to < 64; to++) printf(to % 8 == 7 ? "%d\n" : "%d", !(hit >> to & 1));
}
