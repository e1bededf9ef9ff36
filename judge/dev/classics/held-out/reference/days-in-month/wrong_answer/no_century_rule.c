#include <stdio.h>

int main() {
    int y, m;
    int d[13] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    scanf("%d%d", &y, &m);
    if (y % 4 == 0)
        d[2] = 29;
    printf("%d\n", d[m]);
    return 0;
}
