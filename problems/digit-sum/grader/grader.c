#include <stdio.h>
int digit_sum(int n);
int main(void) {
  for (int n; scanf("%d", &n) == 1;) printf("%d\n", digit_sum(n));
}
