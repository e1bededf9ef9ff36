#include <stdio.h>

int main() {
    int n, x, i, c[1001] = {0}, max = 0, v = 0;
    scanf("%d", &n);
    for (i = 1; i <= n; i++) {
        scanf("%d", &x);
        c[x]++;
    }
    for (i = 1; i <= 1000; i++)
        if (c[i] > max) {
            max = c[i];
            v = i;
        }
    printf("%d %d\n", v, max);
    return 0;
}
