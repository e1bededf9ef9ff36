#include <stdio.h>

int main() {
    int y, m, d, i;
    int a[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    scanf("%d%d%d", &y, &m, &d);
    if (y % 4 == 0)
        a[1]++;
    if (d <= a[m - 1]) {
        for (i = 0; i < m - 1; i++)
            d += a[i];
        printf("%d\n", d);
    } else
        printf("Invalid\n");
    return 0;
}
