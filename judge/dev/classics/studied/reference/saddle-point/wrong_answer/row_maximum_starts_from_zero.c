#include <stdio.h>

int main() {
    int a[10][10], r[10] = {0}, c[10], n, m, i, j;
    scanf("%d%d", &n, &m);
    for (j = 0; j < m; j++)
        c[j] = 1000;
    for (i = 0; i < n; i++)
        for (j = 0; j < m; j++) {
            scanf("%d", &a[i][j]);
            if (a[i][j] > r[i])
                r[i] = a[i][j];
            if (a[i][j] < c[j])
                c[j] = a[i][j];
        }
    for (i = 0; i < n; i++)
        for (j = 0; j < m; j++)
            if (a[i][j] == r[i] && a[i][j] == c[j]) {
                printf("%d %d\n", i, j);
                return 0;
            }
    printf("NONE\n");
    return 0;
}
