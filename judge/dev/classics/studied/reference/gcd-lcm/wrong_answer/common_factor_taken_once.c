#include <stdio.h>

int main() {
    long long a, b, g = 1, i;
    scanf("%lld%lld", &a, &b);
    for (i = 2; i <= a && i <= b; i++) {
        if (a % i == 0 && b % i == 0) {
            g *= i;
            a /= i;
            b /= i;
        }
    }
    printf("%lld %lld\n", g, g * a * b);
    return 0;
}
