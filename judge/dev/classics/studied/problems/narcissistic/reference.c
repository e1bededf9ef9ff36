#include <stdio.h>

int main(void) {
    int m, n, found = 0;
    scanf("%d %d", &m, &n);
    for (int i = m; i <= n; i++) {
        int a = i / 100, b = i / 10 % 10, c = i % 10;
        if (a * a * a + b * b * b + c * c * c == i) {
            printf("%d\n", i);
            found = 1;
        }
    }
    if (!found)
        printf("no\n");
    return 0;
}
