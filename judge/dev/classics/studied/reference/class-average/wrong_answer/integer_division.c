#include <stdio.h>

int main() {
    int n, a[100], i, s = 0, p = 0, q = 0;
    double v;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        s += a[i];
    }
    v = s / n;
    for (i = 0; i < n; i++) {
        if (a[i] >= 60)
            p++;
        if (a[i] > v)
            q++;
    }
    printf("%.2f %d %d\n", v, p, q);
    return 0;
}
