#include <stdio.h>

int main() {
    int y, m, d, leap = 0;
    int before[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    scanf("%d%d%d", &y, &m, &d);
    if ((y % 4 == 0 && y % 100 != 0) || y % 400 == 0)
        leap = 1;
    if (m == 2 && d > 28 + leap)
        printf("Invalid\n");
    else if (m > 2)
        printf("%d\n", before[m - 1] + d + leap);
    else
        printf("%d\n", before[m - 1] + d);
    return 0;
}
