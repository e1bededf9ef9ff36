#include <stdio.h>

int main() {
    int h, m, s, t1, t2, d;
    scanf("%d%d%d", &h, &m, &s);
    t1 = (h * 60 + m) * 60 + s;
    scanf("%d%d%d", &h, &m, &s);
    t2 = (h * 60 + m) * 60 + s;
    if (t2 > t1)
        d = t2 - t1;
    else
        d = 86400 - t1 + t2;
    printf("%02d:%02d:%02d\n", d / 3600, d / 60 % 60, d % 60);
    return 0;
}
