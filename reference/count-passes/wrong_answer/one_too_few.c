// The loop stops before the last score.
#include <stdio.h>

int main(void) {
  int n = 0;
  int passes = 0;
  scanf("%d", &n);
  for (int index = 0; index < n - 1; ++index) {
    int score = 0;
    scanf("%d", &score);
    if (score >= 60) {
      ++passes;
    }
  }
  printf("%d\n", passes);
  return 0;
}
