#include <stdio.h>

int main() {
    int m, n, i, j, c = 0, s = 0;
    scanf("%d%d", &m, &n);
    for (i = m; i <= n; i++) {
        for (j = 2; j < i; j++)
            if (i % j == 0)
                break;
        if (j >= i) {
            c++;
            s = s + i;
        }
    }
    printf("%d %d\n", c, s);
    return 0;
}
