#include <stdio.h>

int main() {
    int n, cnt = 1, s = 0;
    scanf("%d", &n);
    if (n < 0)
        n = -n;
    while (n > 10) {
        s += n % 10;
        n /= 10;
        cnt++;
    }
    s += n;
    printf("%d %d\n", cnt, s);
    return 0;
}
