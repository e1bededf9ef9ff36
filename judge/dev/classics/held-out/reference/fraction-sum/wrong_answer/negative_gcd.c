#include <stdio.h>

int gcd(int x, int y) {
    if (y == 0)
        return x;
    return gcd(y, x % y);
}
int main() {
    int a, b, c, d, z, m, g;
    scanf("%d%d%d%d", &a, &b, &c, &d);
    z = a * d + b * c;
    m = b * d;
    g = gcd(z, m);
    if (z % m == 0)
        printf("%d\n", z / m);
    else
        printf("%d/%d\n", z / g, m / g);
    return 0;
}
