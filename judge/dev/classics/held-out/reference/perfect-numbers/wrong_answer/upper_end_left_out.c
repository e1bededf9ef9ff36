#include <stdio.h>

int main() {
    int a, b, i, j, k = 0;
    scanf("%d%d", &a, &b);
    for (i = a; i < b; i++) {
        int t = 0;
        for (j = 1; j <= i / 2; j++)
            if (i % j == 0)
                t = t + j;
        if (t == i) {
            k++;
            printf("%d\n", i);
        }
    }
    if (k < 1)
        printf("None\n");
    return 0;
}
