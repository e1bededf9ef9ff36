#include <stdio.h>
#include <stdlib.h>

int main() {
    int a, b, c, d, x, y, i;
    scanf("%d%d%d%d", &a, &b, &c, &d);
    x = a * d + c * b;
    y = b * d;
    for (i = abs(x); i >= 2; i--)
        if (x % i == 0 && y % i == 0) {
            x /= i;
            y /= i;
            break;
        }
    if (y == 1)
        printf("%d\n", x);
    else
        printf("%d/%d\n", x, y);
    return 0;
}
