#include <stdio.h>

int main(void) {
    int h, m, k;
    scanf("%d %d %d", &h, &m, &k);
    int total = (h * 60 + m + k + 1440) % 1440;
    printf("%02d:%02d\n", total / 60, total % 60);
    return 0;
}
