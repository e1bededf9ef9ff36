#include <stdio.h>

int main() {
    char s[20];
    int i, t = 0;
    scanf("%s", s);
    for (i = 0; s[i] != '\0'; i++)
        if (s[i] >= '0' && s[i] <= '9')
            t += s[i] - '0';
    printf("%d %d\n", i, t);
    return 0;
}
