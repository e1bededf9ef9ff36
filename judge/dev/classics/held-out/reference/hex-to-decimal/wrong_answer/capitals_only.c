#include <stdio.h>
#include <string.h>

int main() {
    char a[20];
    long long s = 0, p = 1;
    int i;
    scanf("%s", a);
    for (i = strlen(a) - 1; i >= 0; i--) {
        if (a[i] >= 'A')
            s += (a[i] - 55) * p;
        else
            s += (a[i] - 48) * p;
        p *= 16;
    }
    printf("%lld\n", s);
    return 0;
}
