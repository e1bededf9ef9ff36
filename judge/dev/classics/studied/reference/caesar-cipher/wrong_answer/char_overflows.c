#include <stdio.h>

int main() {
    signed char a[100];
    int n, i;
    scanf("%[^\n]%d", a, &n);
    n %= 26;
    if (n < 0)
        n += 26;
    for (i = 0; a[i]; i++) {
        if (a[i] >= 'A' && a[i] <= 'Z') {
            a[i] += n;
            if (a[i] > 'Z')
                a[i] -= 26;
        } else if (a[i] >= 'a' && a[i] <= 'z') {
            a[i] += n;
            if (a[i] > 'z')
                a[i] -= 26;
        }
    }
    printf("%s\n", a);
    return 0;
}
