#include <stdio.h>

int main() {
    int m, n, g, s, b, f = 0;
    scanf("%d%d", &m, &n);
    while (m < n) {
        m++;
        g = m % 10;
        s = m % 100 / 10;
        b = m / 100;
        if (g * g * g + s * s * s + b * b * b == m) {
            printf("%d\n", m);
            f = 1;
        }
    }
    if (f == 0)
        printf("no\n");
    return 0;
}
