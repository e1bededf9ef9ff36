// A score of exactly 60 is not counted.
#include <stdio.h>

int main(void) {
  int n = 0;
  int passes = 0;
  scanf("%d", &n);
  for (int index = 0; index < n; ++index) {
    int score = 0;
    scanf("%d", &score);
    if (score > 60) {
      ++passes;
    }
  }
  printf("%d\n", passes);
  return 0;
}
