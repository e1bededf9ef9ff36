#include <stdio.h>

int main() {
    double x, y;
    scanf("%lf", &x);
    if (x <= 5000)
        y = 0;
    else if (5000 < x <= 8000)
        y = x * 0.03 - 150;
    else if (8000 < x <= 17000)
        y = x * 0.1 - 710;
    else if (17000 < x <= 30000)
        y = x * 0.2 - 2410;
    else
        y = x * 0.25 - 3910;
    printf("%.2f\n", y);
    return 0;
}
