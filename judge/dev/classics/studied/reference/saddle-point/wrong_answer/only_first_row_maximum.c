#include <stdio.h>

int main() {
    int a[10][10], n, m, i, j, k, p;
    scanf("%d%d", &n, &m);
    for (i = 0; i < n; i++)
        for (j = 0; j < m; j++)
            scanf("%d", &a[i][j]);
    for (i = 0; i < n; i++) {
        p = 0;
        for (j = 1; j < m; j++)
            if (a[i][j] > a[i][p])
                p = j;
        for (k = 0; k < n; k++)
            if (a[k][p] < a[i][p])
                break;
        if (k == n) {
            printf("%d %d\n", i, p);
            break;
        }
    }
    if (i == n)
        printf("NONE\n");
    return 0;
}
