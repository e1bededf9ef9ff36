#include <stdio.h>

int main() {
    int n, a[110], x, i;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    scanf("%d", &x);
    if (x < a[0])
        printf("%d ", x);
    for (i = 0; i < n - 1; i++) {
        printf("%d ", a[i]);
        if (a[i] <= x && x <= a[i + 1])
            printf("%d ", x);
    }
    printf("%d", a[n - 1]);
    if (x > a[n - 1] || (n == 1 && x == a[0]))
        printf(" %d", x);
    printf("\n");
    return 0;
}
