#include <stdio.h>

int main() {
    int n, d;
    scanf("%d", &n);
    if (n == 0)
        printf("0");
    if (n < 0) {
        putchar('-');
        n = 0 - n;
    }
    for (; n != 0; n /= 10) {
        d = n % 10;
        if (d != 0)
            printf("%d", d);
    }
    printf("\n");
    return 0;
}
