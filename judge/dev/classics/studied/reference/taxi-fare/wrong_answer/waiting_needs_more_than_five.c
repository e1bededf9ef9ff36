#include <stdio.h>

int main() {
    double l, p;
    int t, w = 0;
    scanf("%lf%d", &l, &t);
    if (t > 5)
        w = t / 5 * 2;
    if (l > 10)
        p = 3 * l - 6;
    else if (l > 3)
        p = 2 * l + 4;
    else
        p = 10;
    printf("%d\n", (int)(p + w + 0.5));
    return 0;
}
