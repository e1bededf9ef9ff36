#include <stdio.h>

int main(void) {
    long long a, b;
    char op;
    scanf("%lld %c %lld", &a, &op, &b);
    if ((op == '/' || op == '%') && b == 0) {
        printf("Error\n");
        return 0;
    }
    switch (op) {
    case '+': printf("%lld\n", a + b); break;
    case '-': printf("%lld\n", a - b); break;
    case '*': printf("%lld\n", a * b); break;
    case '/': printf("%lld\n", a / b); break;
    case '%': printf("%lld\n", a % b); break;
    }
    return 0;
}
