#include <ctype.h>
#include <stdio.h>

int main(void) {
    char s[16];
    long long value = 0;
    scanf("%s", s);
    for (int i = 0; s[i] != '\0'; i++) {
        int digit;
        if (isdigit(s[i]))
            digit = s[i] - '0';
        else
            digit = toupper(s[i]) - 'A' + 10;
        value = value * 16 + digit;
    }
    printf("%lld\n", value);
    return 0;
}
