#include <stdio.h>

int main() {
    char s[110];
    int i, same = 0;
    scanf("%s", s);
    for (i = 0; s[i] != '\0'; i++) {
        if (s[i + 1] == s[i]) {
            same++;
            continue;
        }
        if (same > 1)
            printf("%d%c", same + 1, s[i]);
        else
            printf("%c", s[i]);
        same = 0;
    }
    printf("\n");
    return 0;
}
