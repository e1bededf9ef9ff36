#include <stdio.h>

int main() {
    int m, n, p, r;
    scanf("%d%d", &m, &n);
    p = m * n;
    while ((r = m % n) != 0) {
        m = n;
        n = r;
    }
    printf("%d %d\n", n, p / n);
    return 0;
}
