#include <math.h>
#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    int delta = b * b - 4 * a * c;
    if (delta < 0) {
        printf("No real roots\n");
    } else if (delta == 0) {
        printf("%.2f\n", -b / (2.0 * a));
    } else {
        double x1 = (-b - sqrt(delta)) / (2 * a);
        double x2 = (-b + sqrt(delta)) / (2 * a);
        if (x1 > x2) {
            double t = x1;
            x1 = x2;
            x2 = t;
        }
        printf("%.2f %.2f\n", x1, x2);
    }
    return 0;
}
