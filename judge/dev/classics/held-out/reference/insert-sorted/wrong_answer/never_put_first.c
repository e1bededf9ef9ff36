#include <stdio.h>

int main() {
    int n, a[110], x, i;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    scanf("%d", &x);
    for (i = 0; i < n; i++) {
        printf(i ? " %d" : "%d", a[i]);
        if (a[i] <= x && (i == n - 1 || a[i + 1] > x))
            printf(" %d", x);
    }
    printf("\n");
    return 0;
}
