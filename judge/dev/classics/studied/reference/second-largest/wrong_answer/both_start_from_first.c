#include <stdio.h>

int main() {
    int n, i, x, a, b;
    scanf("%d%d", &n, &a);
    b = a;
    for (i = 1; i < n; i++) {
        scanf("%d", &x);
        if (x > a) {
            b = a;
            a = x;
        } else if (x > b && x != a)
            b = x;
    }
    if (a == b)
        printf("None\n");
    else
        printf("%d\n", b);
    return 0;
}
