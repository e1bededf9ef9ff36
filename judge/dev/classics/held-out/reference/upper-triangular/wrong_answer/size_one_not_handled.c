#include <stdio.h>

int main() {
    int n, i, j, a[11][11], ok = 0;
    scanf("%d", &n);
    for (i = 1; i <= n; i++)
        for (j = 1; j <= n; j++)
            scanf("%d", &a[i][j]);
    for (i = 2; i <= n; i++)
        for (j = 1; j < i; j++) {
            if (a[i][j]) {
                puts("NO");
                return 0;
            }
            ok = 1;
        }
    if (ok)
        puts("YES");
    else
        puts("NO");
    return 0;
}
