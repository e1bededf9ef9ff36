#include <stdio.h>
#include <stdlib.h>

int main() {
    int n, c = 0, s = 0;
    scanf("%d", &n);
    n = abs(n);
    while (n != 0) {
        s += n % 10;
        n /= 10;
        c++;
    }
    printf("%d %d\n", c, s);
    return 0;
}
