#include <math.h>
#include <stdio.h>

int main() {
    double d;
    int t;
    scanf("%lf%d", &d, &t);
    if (d <= 3)
        printf("10\n");
    else if (d <= 10)
        printf("%d\n", (int)round(10 + (d - 3) * 2 + t / 5 * 2));
    else
        printf("%d\n", (int)round(24 + (d - 10) * 3 + t / 5 * 2));
    return 0;
}
