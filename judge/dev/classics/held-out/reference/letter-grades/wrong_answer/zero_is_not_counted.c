#include <stdio.h>

int main() {
    int n, i, g, A = 0, B = 0, C = 0, D = 0, E = 0;
    scanf("%d", &n);
    for (i = 1; i <= n; i++) {
        scanf("%d", &g);
        if (g >= 90 && g <= 100)
            A++;
        if (g >= 80 && g < 90)
            B++;
        if (g >= 70 && g < 80)
            C++;
        if (g >= 60 && g < 70)
            D++;
        if (g > 0 && g < 60)
            E++;
    }
    printf("%d %d %d %d %d\n", A, B, C, D, E);
    return 0;
}
