#include <stdio.h>

int main() {
    int m, n, i, j, s, f = 0;
    scanf("%d%d", &m, &n);
    for (i = m; i <= n; i++) {
        s = 1;
        for (j = 2; j * j <= i; j++)
            if (i % j == 0) {
                s += j;
                if (j != i / j)
                    s += i / j;
            }
        if (s == i) {
            printf("%d\n", i);
            f = 1;
        }
    }
    if (f == 0)
        printf("None\n");
    return 0;
}
