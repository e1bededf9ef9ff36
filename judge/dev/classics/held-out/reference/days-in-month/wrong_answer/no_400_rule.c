#include <stdio.h>

int main() {
    int y, m;
    scanf("%d%d", &y, &m);
    if (m == 2) {
        if (y % 4 == 0 && y % 100 != 0)
            printf("29\n");
        else
            printf("28\n");
    } else if (m == 4 || m == 6 || m == 9 || m == 11)
        printf("30\n");
    else
        printf("31\n");
    return 0;
}
