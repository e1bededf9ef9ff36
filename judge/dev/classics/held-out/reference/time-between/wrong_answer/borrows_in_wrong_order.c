#include <stdio.h>

int main() {
    int a, b, c, x, y, z;
    scanf("%d%d%d%d%d%d", &a, &b, &c, &x, &y, &z);
    x -= a;
    y -= b;
    z -= c;
    if (y < 0) {
        y += 60;
        x--;
    }
    if (z < 0) {
        z += 60;
        y--;
    }
    if (x < 0)
        x += 24;
    printf("%02d:%02d:%02d\n", x, y, z);
    return 0;
}
