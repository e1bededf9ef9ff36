#include <stdio.h>

int main() {
    long long x, y;
    char c;
    scanf("%lld %c %lld", &x, &c, &y);
    if (c == '+')
        printf("%lld\n", x + y);
    else if (c == '-')
        printf("%lld\n", x - y);
    else if (c == '*')
        printf("%lld\n", x * y);
    else if (c == '/') {
        if (y == 0)
            printf("Error\n");
        else
            printf("%lld\n", x / y);
    } else
        printf("%lld\n", x % y);
    return 0;
}
