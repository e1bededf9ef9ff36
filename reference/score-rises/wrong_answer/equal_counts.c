// An equal score counts as a rise.
#include <stdio.h>

int main(void) {
  int n = 0;
  int before = 0;
  int rises = 0;
  scanf("%d %d", &n, &before);
  for (int index = 1; index < n; ++index) {
    int score = 0;
    scanf("%d", &score);
    if (score >= before) ++rises;
    before = score;
  }
  printf("%d\n", rises);
  return 0;
}
