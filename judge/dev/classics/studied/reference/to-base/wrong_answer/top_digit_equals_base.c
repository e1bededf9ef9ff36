#include <stdio.h>

void f(int n, int b) {
    int r = n;
    if (n > b) {
        f(n / b, b);
        r = n % b;
    }
    if (r < 10)
        printf("%d", r);
    else
        printf("%c", r + 55);
}
int main() {
    int n, b;
    scanf("%d%d", &n, &b);
    f(n, b);
    printf("\n");
    return 0;
}
