#include <stdio.h>

int main() {
    int x, k = 0, sum = 0;
    scanf("%d", &x);
    do {
        sum = sum + x % 10;
        x = x / 10;
        k++;
    } while (x);
    printf("%d %d\n", k, sum);
    return 0;
}
