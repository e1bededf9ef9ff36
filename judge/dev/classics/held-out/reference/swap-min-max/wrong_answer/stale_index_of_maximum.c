#include <stdio.h>

int main() {
    int n, a[100], i, p = 0, q = 0, t;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        if (a[i] < a[p])
            p = i;
        if (a[i] > a[q])
            q = i;
    }
    t = a[0];
    a[0] = a[p];
    a[p] = t;
    t = a[n - 1];
    a[n - 1] = a[q];
    a[q] = t;
    for (i = 0; i < n - 1; i++)
        printf("%d ", a[i]);
    printf("%d\n", a[n - 1]);
    return 0;
}
