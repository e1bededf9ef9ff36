#include <stdio.h>

int main() {
    int n, a[100], k, i, l, r, m;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    scanf("%d", &k);
    l = 0;
    r = n - 1;
    while (l <= r) {
        m = (l + r) / 2;
        if (a[m] == k) {
            printf("%d\n", m);
            return 0;
        }
        if (a[m] < k)
            l = m + 1;
        else
            r = m - 1;
    }
    printf("Not Found\n");
    return 0;
}
