#include <stdio.h>

int main() {
    long long a, b, i, g = 1, min;
    scanf("%lld%lld", &a, &b);
    min = a < b ? a : b;
    for (i = 1; i < min; i++)
        if (a % i == 0 && b % i == 0)
            g = i;
    printf("%lld %lld\n", g, a * b / g);
    return 0;
}
