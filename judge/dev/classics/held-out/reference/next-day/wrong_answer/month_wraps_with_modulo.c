#include <stdio.h>

int main() {
    int y, m, d;
    int t[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    scanf("%d%d%d", &y, &m, &d);
    if ((y % 4 == 0 && y % 100) || y % 400 == 0)
        t[1] = 29;
    if (d > t[m - 1])
        printf("Invalid\n");
    else {
        d = d + 1;
        if (d > t[m - 1]) {
            d = 1;
            m = (m + 1) % 12;
            if (m == 1)
                y++;
        }
        printf("%d %d %d\n", y, m, d);
    }
    return 0;
}
