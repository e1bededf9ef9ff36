#include <stdio.h>

int main(void) {
    int n, m, a[10][10];
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            scanf("%d", &a[i][j]);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            int ok = 1;
            for (int k = 0; k < m; k++)
                if (a[i][k] > a[i][j])
                    ok = 0;
            for (int k = 0; k < n; k++)
                if (a[k][j] < a[i][j])
                    ok = 0;
            if (ok) {
                printf("%d %d\n", i, j);
                return 0;
            }
        }
    }
    printf("NONE\n");
    return 0;
}
