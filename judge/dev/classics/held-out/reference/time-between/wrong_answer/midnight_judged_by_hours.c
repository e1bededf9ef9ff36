#include <stdio.h>

int main() {
    int h1, m1, s1, h2, m2, s2;
    scanf("%d%d%d%d%d%d", &h1, &m1, &s1, &h2, &m2, &s2);
    if (h2 < h1)
        h2 += 24;
    if (s2 < s1) {
        s2 += 60;
        m2--;
    }
    if (m2 < m1) {
        m2 += 60;
        h2--;
    }
    printf("%02d:%02d:%02d\n", h2 - h1, m2 - m1, s2 - s1);
    return 0;
}
