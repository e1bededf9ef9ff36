#include <math.h>
#include <stdio.h>

int prime(int x) {
    int i;
    if (x == 1)
        return 0;
    for (i = 2; i < sqrt(x); i++) {
        if (x % i == 0)
            return 0;
    }
    return 1;
}
int main() {
    int t, x;
    scanf("%d", &t);
    while (t > 0) {
        scanf("%d", &x);
        if (prime(x))
            puts("Yes");
        else
            puts("No");
        t--;
    }
    return 0;
}
