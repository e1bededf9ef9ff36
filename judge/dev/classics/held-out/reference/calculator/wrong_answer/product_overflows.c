#include <stdio.h>

int main() {
    int a, b;
    long long r = 0;
    char o;
    scanf("%d %c %d", &a, &o, &b);
    if (o == '+')
        r = a + b;
    if (o == '-')
        r = a - b;
    if (o == '*')
        r = a * b;
    if (o == '/' || o == '%') {
        if (!b) {
            puts("Error");
            return 0;
        }
        r = o == '/' ? a / b : a % b;
    }
    printf("%lld\n", r);
    return 0;
}
