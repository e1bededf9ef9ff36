#include <stdio.h>

int main() {
    int h, m, k;
    scanf("%d%d%d", &h, &m, &k);
    h += k / 60;
    m += k % 60;
    if (m >= 60) {
        h++;
        m = m - 60;
    } else if (m < 0) {
        h--;
        m = m + 60;
    }
    if (h > 24)
        h = h - 24;
    else if (h < 0)
        h = h + 24;
    printf("%02d:%02d\n", h, m);
    return 0;
}
