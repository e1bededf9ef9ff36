#include <stdio.h>

int main() {
    int m, n, i, c = 0;
    scanf("%d%d", &m, &n);
    for (i = m; i <= n; i++) {
        int x = i, sum = 0;
        do {
            int d = x % 10;
            sum += d * d * d;
            x = x / 10;
        } while (x % 10 != 0);
        if (sum == i) {
            printf("%d\n", i);
            c++;
        }
    }
    if (!c)
        printf("no\n");
    return 0;
}
