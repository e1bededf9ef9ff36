#include <stdio.h>

int main() {
    int n, b, a[50], k = 0;
    scanf("%d%d", &n, &b);
    if (n == 0)
        printf("0");
    while (n) {
        a[k] = n % b;
        k++;
        n /= b;
    }
    while (k--) {
        if (a[k] > 10)
            printf("%c", a[k] - 10 + 'A');
        else
            printf("%d", a[k]);
    }
    printf("\n");
    return 0;
}
