#include <stdio.h>

int main(void) {
    const char symbols[] = "0123456789ABCDEF";
    char out[40];
    int n, base, len = 0;
    scanf("%d %d", &n, &base);
    do {
        out[len++] = symbols[n % base];
        n /= base;
    } while (n > 0);
    for (int i = len - 1; i >= 0; i--)
        putchar(out[i]);
    putchar('\n');
    return 0;
}
