#include <stdio.h>

int divisor_sum(int x) {
    int sum = 0;
    for (int d = 1; d <= x / 2; d++)
        if (x % d == 0)
            sum += d;
    return sum;
}

int main(void) {
    int m, n, count = 0;
    scanf("%d %d", &m, &n);
    for (int i = m; i <= n; i++) {
        if (divisor_sum(i) == i) {
            printf("%d\n", i);
            count++;
        }
    }
    if (count == 0)
        printf("None\n");
    return 0;
}
