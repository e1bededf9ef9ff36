#include <stdio.h>

int main() {
    int y, m, d;
    int a[13] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    scanf("%d%d%d", &y, &m, &d);
    if (y % 400 == 0 || y % 4 == 0 && y % 100 != 0)
        a[2] = 29;
    if (d > a[m])
        printf("Invalid\n");
    else if (d == a[m])
        printf("%d %d 1\n", y, m + 1);
    else
        printf("%d %d %d\n", y, m, d + 1);
    return 0;
}
