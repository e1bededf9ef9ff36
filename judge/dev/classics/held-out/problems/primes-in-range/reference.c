#include <stdio.h>

int main(void) {
    int m, n, count = 0, sum = 0;
    scanf("%d %d", &m, &n);
    for (int x = m; x <= n; x++) {
        int prime = x >= 2;
        for (int d = 2; d * d <= x; d++) {
            if (x % d == 0) {
                prime = 0;
                break;
            }
        }
        if (prime) {
            count++;
            sum += x;
        }
    }
    printf("%d %d\n", count, sum);
    return 0;
}
