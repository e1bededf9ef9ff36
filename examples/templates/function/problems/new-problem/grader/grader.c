#include <stdio.h>

int distance(int a, int b);

int main(void) {
  int a, b;
  while (scanf("%d %d", &a, &b) == 2) printf("%d\n", distance(a, b));
}
