#include <stdio.h>

int main() {
    double s, m = 10;
    int t;
    scanf("%lf%d", &s, &t);
    if (s > 3)
        m += (s - 3) * 2;
    if (s > 10)
        m += s - 10;
    m += 2 * (t / 5);
    printf("%d\n", (int)m);
    return 0;
}
