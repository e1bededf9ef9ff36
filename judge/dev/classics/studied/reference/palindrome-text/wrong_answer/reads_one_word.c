#include <ctype.h>
#include <stdio.h>
#include <string.h>

int main() {
    char s[100];
    int i, n, f = 1;
    scanf("%s", s);
    n = strlen(s);
    for (i = 0; i < n / 2; i++)
        if (tolower(s[i]) != tolower(s[n - 1 - i]))
            f = 0;
    if (f)
        printf("Yes\n");
    else
        printf("No\n");
    return 0;
}
