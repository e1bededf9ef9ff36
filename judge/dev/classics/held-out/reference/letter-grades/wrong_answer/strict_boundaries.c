#include <stdio.h>

int main() {
    int n, i, s, k[5] = {0};
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d", &s);
        if (s > 90)
            k[0]++;
        else if (s > 80)
            k[1]++;
        else if (s > 70)
            k[2]++;
        else if (s > 60)
            k[3]++;
        else
            k[4]++;
    }
    printf("%d %d %d %d %d\n", k[0], k[1], k[2], k[3], k[4]);
    return 0;
}
