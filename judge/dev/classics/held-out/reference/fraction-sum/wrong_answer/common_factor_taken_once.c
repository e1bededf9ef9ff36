#include <stdio.h>

int main() {
    int a, b, c, d, i;
    scanf("%d%d%d%d", &a, &b, &c, &d);
    int fz = a * d + b * c, fm = b * d;
    if (fz % fm == 0) {
        printf("%d\n", fz / fm);
        return 0;
    }
    for (i = 2; i <= fm; i++)
        if (fz % i == 0 && fm % i == 0) {
            fz = fz / i;
            fm = fm / i;
        }
    printf("%d/%d\n", fz, fm);
    return 0;
}
