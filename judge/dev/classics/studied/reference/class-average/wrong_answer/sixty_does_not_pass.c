#include <stdio.h>

int main() {
    int n, i, c = 0, d = 0;
    double x[100], sum = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%lf", &x[i]);
        sum += x[i];
        if (x[i] > 60)
            c++;
    }
    sum /= n;
    for (i = 0; i < n; i++)
        if (x[i] > sum)
            d++;
    printf("%.2f %d %d\n", sum, c, d);
    return 0;
}
