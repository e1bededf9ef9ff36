#include <stdio.h>

int main() {
    int m, n, i, k = 0;
    scanf("%d%d", &m, &n);
    for (i = m; i < n; i++) {
        int t = i, s = 0;
        while (t) {
            s += (t % 10) * (t % 10) * (t % 10);
            t /= 10;
        }
        if (s == i) {
            printf("%d\n", i);
            k++;
        }
    }
    if (k == 0)
        printf("no\n");
    return 0;
}
