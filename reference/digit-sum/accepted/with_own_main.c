// The main with which its author tried it is left out.
#include <stdio.h>

int digit_sum(int n) {
  if (n == 0) return 0;
  return digit_sum(n / 10) + n % 10;
}

int main(void) {
  printf("%d\n", digit_sum(123));
}
