#include <stdio.h>

int main() {
    int x, y, z;
    scanf("%d%d%d", &x, &y, &z);
    if (!(x + y > z && y + z > x && x + z > y)) {
        puts("Not a triangle");
        return 0;
    }
    if (x == y == z)
        puts("Equilateral");
    else if (x == y || y == z || z == x)
        puts("Isosceles");
    else if (x * x == y * y + z * z || y * y == x * x + z * z || z * z == x * x + y * y)
        puts("Right");
    else
        puts("Ordinary");
    return 0;
}
