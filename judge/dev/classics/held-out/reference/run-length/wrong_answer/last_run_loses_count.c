#include <stdio.h>
#include <string.h>

int main() {
    char s[110];
    int i, n, cnt = 1;
    scanf("%s", s);
    n = strlen(s);
    for (i = 1; i < n; i++) {
        if (s[i] == s[i - 1])
            cnt++;
        else {
            if (cnt != 1)
                printf("%d", cnt);
            printf("%c", s[i - 1]);
            cnt = 1;
        }
    }
    printf("%c\n", s[n - 1]);
    return 0;
}
