#include <math.h>
#include <stdio.h>

int main() {
    int a, b, c, d;
    double x, y;
    scanf("%d%d%d", &a, &b, &c);
    d = b * b - 4 * a * c;
    if (d == 0) {
        x = -b / (2 * a);
        printf("%.2f\n", x);
    }
    if (d > 0) {
        x = (-b + sqrt(d)) / (2 * a);
        y = (-b - sqrt(d)) / (2 * a);
        if (x < y)
            printf("%.2f %.2f\n", x, y);
        else
            printf("%.2f %.2f\n", y, x);
    }
    if (d < 0)
        printf("No real roots\n");
    return 0;
}
