// A score that raises the highest is never tried as the lowest.
#include <stdio.h>

int main(void) {
  int n = 0;
  int highest = 0;
  int lowest = 100;
  scanf("%d", &n);
  for (int index = 0; index < n; ++index) {
    int score = 0;
    scanf("%d", &score);
    if (score > highest) highest = score;
    else if (score < lowest) lowest = score;
  }
  printf("%d\n", highest - lowest);
  return 0;
}
