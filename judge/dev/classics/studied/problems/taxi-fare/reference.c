#include <stdio.h>

int main(void) {
    double km, fare;
    int wait;
    scanf("%lf %d", &km, &wait);
    if (km <= 3)
        fare = 10;
    else if (km <= 10)
        fare = 10 + (km - 3) * 2;
    else
        fare = 24 + (km - 10) * 3;
    fare += wait / 5 * 2;
    printf("%d\n", (int)(fare + 0.5));
    return 0;
}
