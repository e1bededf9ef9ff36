#include <stdio.h>

int main() {
    int n, a[105], i, k = 0, min = 99999, max = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    for (i = 0; i < n; i++)
        if (a[i] < min) {
            min = a[i];
            k = i;
        }
    a[k] = a[0];
    a[0] = min;
    for (i = 0; i < n; i++)
        if (a[i] > max) {
            max = a[i];
            k = i;
        }
    a[k] = a[n - 1];
    a[n - 1] = max;
    for (i = 0; i < n; i++)
        printf(i ? " %d" : "%d", a[i]);
    printf("\n");
    return 0;
}
