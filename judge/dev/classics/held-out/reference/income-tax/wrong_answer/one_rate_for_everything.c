#include <stdio.h>

int main() {
    double x, r;
    scanf("%lf", &x);
    if (x <= 5000) {
        printf("0.00\n");
        return 0;
    }
    if (x > 30000)
        r = 0.25;
    else if (x > 17000)
        r = 0.2;
    else if (x > 8000)
        r = 0.1;
    else
        r = 0.03;
    printf("%.2f\n", (x - 5000) * r);
    return 0;
}
