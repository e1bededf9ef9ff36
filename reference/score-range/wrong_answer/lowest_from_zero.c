// The lowest score starts at 0, so no score is lower.
#include <stdio.h>

int main(void) {
  int n = 0;
  int highest = 0;
  int lowest = 0;
  scanf("%d", &n);
  for (int index = 0; index < n; ++index) {
    int score = 0;
    scanf("%d", &score);
    if (score > highest) highest = score;
    if (score < lowest) lowest = score;
  }
  printf("%d\n", highest - lowest);
  return 0;
}
