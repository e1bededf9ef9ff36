#include <math.h>
#include <stdio.h>

int main() {
    int t, n, i, k;
    scanf("%d", &t);
    for (k = 0; k < t; k++) {
        int f = 1;
        scanf("%d", &n);
        for (i = 2; i <= sqrt(n); i++)
            if (n % i == 0) {
                f = 0;
                break;
            }
        if (f)
            printf("Yes\n");
        else
            printf("No\n");
    }
    return 0;
}
