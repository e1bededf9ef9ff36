#include <stdio.h>

int b[1005];
int main() {
    int n, t, i, k = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &t);
        b[t]++;
    }
    for (i = 0; i < 1000; i++)
        if (b[i] > b[k])
            k = i;
    printf("%d %d\n", k, b[k]);
    return 0;
}
