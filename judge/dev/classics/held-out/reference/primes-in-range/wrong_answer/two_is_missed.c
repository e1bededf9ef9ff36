#include <stdio.h>

int main() {
    int m, n, i, j, num = 0, sum = 0;
    scanf("%d%d", &m, &n);
    for (i = m; i <= n; i++) {
        for (j = 2; j < i; j++) {
            if (i % j == 0)
                break;
            if (j == i - 1) {
                num++;
                sum += i;
            }
        }
    }
    printf("%d %d\n", num, sum);
    return 0;
}
