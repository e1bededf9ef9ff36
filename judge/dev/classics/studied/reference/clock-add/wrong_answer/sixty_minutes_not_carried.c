#include <stdio.h>

int main() {
    int h, m, k;
    scanf("%d%d%d", &h, &m, &k);
    m = m + k;
    while (m > 60) {
        m -= 60;
        h++;
    }
    while (m < 0) {
        m += 60;
        h--;
    }
    if (h >= 24)
        h -= 24;
    if (h < 0)
        h += 24;
    printf("%02d:%02d\n", h, m);
    return 0;
}
