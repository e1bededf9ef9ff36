#include <stdio.h>

int main(void) {
  int total = 0;
  for (int step = {{n}}; step > 0; step /= 2) {
    total += step;
  }
  printf("%d\n", total);
  return 0;
}
