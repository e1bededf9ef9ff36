#include <stdio.h>

int main() {
    int y, m, d, n = 31;
    scanf("%d%d%d", &y, &m, &d);
    if (m == 4 || m == 6 || m == 9 || m == 11)
        n = 30;
    if (m == 2)
        n = y % 4 == 0 ? 29 : 28;
    if (d > n) {
        puts("Invalid");
        return 0;
    }
    if (d < n)
        d++;
    else if (m < 12) {
        m++;
        d = 1;
    } else {
        y++;
        m = 1;
        d = 1;
    }
    printf("%d %d %d\n", y, m, d);
    return 0;
}
