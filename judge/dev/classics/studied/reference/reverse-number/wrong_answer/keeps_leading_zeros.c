#include <stdio.h>

int main() {
    int n;
    scanf("%d", &n);
    if (n < 0) {
        printf("-");
        n = -n;
    }
    do {
        printf("%d", n % 10);
        n /= 10;
    } while (n > 0);
    printf("\n");
    return 0;
}
