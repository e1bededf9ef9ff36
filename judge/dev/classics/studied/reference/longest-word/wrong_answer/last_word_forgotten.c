#include <stdio.h>

int main() {
    char s[200] = {0};
    int i, len = 0, max = 0, st = 0;
    scanf("%[^\n]", s);
    for (i = 0; s[i]; i++) {
        if (s[i] != ' ')
            len++;
        else {
            if (len > max) {
                max = len;
                st = i - len;
            }
            len = 0;
        }
    }
    for (i = 0; i < max; i++)
        putchar(s[st + i]);
    printf("\n");
    return 0;
}
