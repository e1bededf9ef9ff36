#include <stdio.h>

int main() {
    int t, n, i, j, flag = 0;
    scanf("%d", &t);
    for (i = 1; i <= t; i++) {
        scanf("%d", &n);
        if (n == 1)
            flag = 1;
        for (j = 2; j * j <= n; j++)
            if (n % j == 0)
                flag = 1;
        if (flag == 0)
            printf("Yes\n");
        else
            printf("No\n");
    }
    return 0;
}
