#include <stdio.h>

int main() {
    char name[50][15];
    int g[50], n, i, j;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%s%d", name[i], &g[i]);
    for (i = 0; i < n; i++) {
        int max = 0, p = 0;
        for (j = 0; j < n; j++)
            if (g[j] > max) {
                max = g[j];
                p = j;
            }
        printf("%s %d\n", name[p], max);
        g[p] = -1;
    }
    return 0;
}
