#include <stdio.h>

int a[12][12];
int main() {
    int n, m, i, j, k, bad;
    scanf("%d%d", &n, &m);
    for (i = 0; i < n; i++)
        for (j = 0; j < m; j++)
            scanf("%d", &a[i][j]);
    for (i = 0; i < n; i++)
        for (j = 0; j < m; j++) {
            bad = 0;
            for (k = 0; k < n; k++)
                if (a[i][k] > a[i][j] || a[k][j] < a[i][j])
                    bad++;
            if (bad == 0) {
                printf("%d %d\n", i, j);
                return 0;
            }
        }
    puts("NONE");
    return 0;
}
