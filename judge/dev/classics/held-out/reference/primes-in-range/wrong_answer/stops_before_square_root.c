#include <stdio.h>

int isprime(int a) {
    int k;
    if (a <= 1)
        return 0;
    for (k = 2; k * k < a; k++)
        if (a % k == 0)
            return 0;
    return 1;
}
int main() {
    int a, b, c = 0, s = 0;
    scanf("%d%d", &a, &b);
    while (a <= b) {
        if (isprime(a)) {
            c++;
            s += a;
        }
        a++;
    }
    printf("%d %d\n", c, s);
    return 0;
}
