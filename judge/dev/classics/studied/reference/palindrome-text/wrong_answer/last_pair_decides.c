#include <ctype.h>
#include <stdio.h>

int main() {
    char s[100];
    int c, n = 0, i, flag = 1;
    while ((c = getchar()) != '\n' && c != EOF)
        if (c != ' ')
            s[n++] = tolower(c);
    for (i = 0; i < n / 2; i++) {
        if (s[i] == s[n - i - 1])
            flag = 1;
        else
            flag = 0;
    }
    printf(flag ? "Yes\n" : "No\n");
    return 0;
}
