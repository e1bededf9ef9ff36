#include <stdio.h>

int main() {
    int n, i, j, x, s = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++) {
            scanf("%d", &x);
            if (i > j)
                s += x;
        }
    if (s == 0)
        printf("YES\n");
    else
        printf("NO\n");
    return 0;
}
