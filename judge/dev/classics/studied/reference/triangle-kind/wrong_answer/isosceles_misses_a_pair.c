#include <stdio.h>

int main() {
    int a, b, c;
    scanf("%d%d%d", &a, &b, &c);
    int p = a * a, q = b * b, r = c * c;
    if (a >= b + c || b >= a + c || c >= a + b)
        printf("Not a triangle\n");
    else if (a == b || b == c) {
        if (a == c)
            printf("Equilateral\n");
        else
            printf("Isosceles\n");
    } else if (p + q == r || p + r == q || q + r == p)
        printf("Right\n");
    else
        printf("Ordinary\n");
    return 0;
}
