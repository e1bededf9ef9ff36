#include <stdio.h>

int main() {
    int n, a[105], i, k = 0, m, t;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", a + i);
    m = a[0];
    for (i = 1; i < n; i++)
        if (a[i] < m) {
            m = a[i];
            k = i;
        }
    t = a[k];
    a[k] = a[0];
    a[0] = t;
    m = a[n - 1];
    for (i = 0; i < n - 1; i++)
        if (a[i] > m) {
            m = a[i];
            k = i;
        }
    t = a[k];
    a[k] = a[n - 1];
    a[n - 1] = t;
    for (i = 0; i < n; i++) {
        if (i > 0)
            printf(" ");
        printf("%d", a[i]);
    }
    printf("\n");
    return 0;
}
