#include <stdio.h>

int main() {
    char s[20];
    long long n = 0;
    int i;
    scanf("%s", s);
    for (i = 0; s[i]; i++) {
        n = n * 16;
        if (s[i] >= '0' && s[i] <= '9')
            n += s[i] - '0';
        else if (s[i] >= 'A' && s[i] < 'F')
            n += s[i] - 'A' + 10;
        else if (s[i] >= 'a' && s[i] < 'f')
            n += s[i] - 'a' + 10;
    }
    printf("%lld\n", n);
    return 0;
}
