#include <stdio.h>

int main() {
    int y, m, d, i, s = 0, r;
    int a[13] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    scanf("%d%d%d", &y, &m, &d);
    r = y % 400 == 0 || (y % 4 == 0 && y % 100 != 0);
    if (d > a[m] + (m == 2 && r)) {
        printf("Invalid\n");
        return 0;
    }
    for (i = 1; i < m; i++)
        s += a[i];
    if (r)
        s++;
    printf("%d\n", s + d);
    return 0;
}
