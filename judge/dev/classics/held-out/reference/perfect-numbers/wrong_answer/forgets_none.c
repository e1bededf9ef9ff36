#include <stdio.h>

int main() {
    int m, n, j;
    scanf("%d%d", &m, &n);
    for (; m <= n; m++) {
        int sum = 0;
        for (j = m / 2; j > 0; j--)
            if (m % j == 0)
                sum += j;
        if (sum == m)
            printf("%d\n", m);
    }
    return 0;
}
