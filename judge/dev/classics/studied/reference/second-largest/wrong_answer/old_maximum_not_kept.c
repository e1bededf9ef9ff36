#include <stdio.h>

int main() {
    int n, x, m1 = -99999, m2 = -99999;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &x);
        if (x > m1)
            m1 = x;
        else if (x < m1 && x > m2)
            m2 = x;
    }
    if (m2 == -99999)
        printf("None\n");
    else
        printf("%d\n", m2);
    return 0;
}
