#include <stdio.h>

int main() {
    int n, g[101], i, t = 0, jg = 0, up = 0;
    scanf("%d", &n);
    for (i = 1; i <= n; i++) {
        scanf("%d", &g[i]);
        t = t + g[i];
    }
    double ave = 1.0 * t / n;
    for (i = 1; i <= n; i++) {
        if (g[i] < 60)
            continue;
        jg++;
        if (g[i] > ave)
            up++;
    }
    printf("%.2lf %d %d\n", ave, jg, up);
    return 0;
}
