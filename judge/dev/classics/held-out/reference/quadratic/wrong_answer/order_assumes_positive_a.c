#include <math.h>
#include <stdio.h>

int main() {
    double a, b, c;
    scanf("%lf%lf%lf", &a, &b, &c);
    double d = b * b - 4 * a * c;
    if (d > 0)
        printf("%.2lf %.2lf\n", (-b - sqrt(d)) / (2 * a), (-b + sqrt(d)) / (2 * a));
    else if (d == 0)
        printf("%.2lf\n", -b / (2 * a));
    else
        printf("No real roots\n");
    return 0;
}
