#include <stdio.h>

int main() {
    int a, b, c;
    scanf("%d%d%d", &a, &b, &c);
    if (a + b > c && a + c > b && b + c > a) {
        if (a == b && a == c)
            puts("Equilateral");
        else if (a == b || a == c || b == c)
            puts("Isosceles");
        else if (a * a + b * b == c * c)
            puts("Right");
        else
            puts("Ordinary");
    } else
        puts("Not a triangle");
    return 0;
}
