#include <stdio.h>
#include <string.h>

char a[25][25];

int main()
{
    int t, n, i, j, k, len, ans[128];
    int dx[4] = {1, 0, 1, -1}, dy[4] = {0, 1, 1, 1};
    scanf("%d", &t);
    for (; t > 0; t--) {
        memset(a, 0, sizeof(a));
        ans['B'] = ans['W'] = 0;
        scanf("%d", &n);
        for (i = 1; i <= n; i++) scanf("%s", a[i] + 1);
        for (i = 1; i <= n; i++)
            for (j = 1; j <= n; j++)
                for (k = 0; k < 4; k++) {
                    if (a[i][j] == '.') continue;
                    /* 沿着这个方向数有几颗同色的棋子 */
                    len = 0;
                    while (a[i + len * dx[k]][j + len * dy[k]] == a[i][j]) len++;
                    if (len >= 3) ans[a[i][j]]++;
                }
        printf("%d %d\n", ans['B'], ans['W']);
    }
    return 0;
}
