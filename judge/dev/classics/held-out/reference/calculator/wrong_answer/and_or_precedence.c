#include <stdio.h>

int main() {
    long long a, b, s;
    char f;
    scanf("%lld %c %lld", &a, &f, &b);
    if (b == 0 && f == '/' || f == '%')
        printf("Error\n");
    else {
        switch (f) {
        case '+':
            s = a + b;
            break;
        case '-':
            s = a - b;
            break;
        case '*':
            s = a * b;
            break;
        case '/':
            s = a / b;
            break;
        default:
            s = a % b;
        }
        printf("%lld\n", s);
    }
    return 0;
}
