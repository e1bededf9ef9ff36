#include <stdio.h>

int main() {
    int n, b;
    scanf("%d%d", &n, &b);
    if (b <= 10) {
        long long r = 0, p = 1;
        while (n > 0) {
            r += n % b * p;
            p *= 10;
            n /= b;
        }
        printf("%lld\n", r);
    } else {
        char s[40];
        int i = 0;
        do {
            int d = n % b;
            s[i++] = d > 9 ? 'A' + d - 10 : '0' + d;
            n /= b;
        } while (n);
        while (i > 0)
            putchar(s[--i]);
        printf("\n");
    }
    return 0;
}
