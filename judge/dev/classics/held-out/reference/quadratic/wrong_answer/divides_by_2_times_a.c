#include <math.h>
#include <stdio.h>

int main() {
    double a, b, c, d, p, q;
    scanf("%lf%lf%lf", &a, &b, &c);
    d = b * b - 4 * a * c;
    if (d >= 0) {
        p = (-b + sqrt(d)) / 2 * a;
        q = (-b - sqrt(d)) / 2 * a;
        if (d == 0)
            printf("%.2f\n", p);
        else
            printf("%.2f %.2f\n", fmin(p, q), fmax(p, q));
    } else
        printf("No real roots\n");
    return 0;
}
