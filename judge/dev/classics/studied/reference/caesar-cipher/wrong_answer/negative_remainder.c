#include <ctype.h>
#include <stdio.h>

int main() {
    char s[100];
    int k, i;
    scanf("%[^\n]%d", s, &k);
    for (i = 0; s[i]; i++) {
        if (islower(s[i]))
            putchar((s[i] - 97 + k) % 26 + 97);
        else if (isupper(s[i]))
            putchar((s[i] - 65 + k) % 26 + 65);
        else
            putchar(s[i]);
    }
    printf("\n");
    return 0;
}
