#include <math.h>
#include <stdio.h>

int main() {
    double x, y = 0;
    int t;
    scanf("%lf%d", &x, &t);
    if (x <= 3)
        y = 10;
    if (x > 3 && x < 10)
        y = 10 + 2 * (x - 3);
    if (x > 10)
        y = 10 + 2 * 7 + 3 * (x - 10);
    y = y + (t / 5) * 2;
    printf("%.0f\n", round(y));
    return 0;
}
