#include <stdio.h>

int main(void) {
  int n = 0;
  long long sum = 0;
  scanf("%d", &n);
  for (int index = 0; /*[*/ index < n /*]*/; ++index) {
    int number = 0;
    scanf("%d", &number);
    /*[*/ sum += number /*]*/;
  }
  printf("%lld\n", sum);
  return 0;
}
