#include <stdio.h>
#include <string.h>

int main() {
    char s[50][20], t[20];
    int n, i, j;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%s", s[i]);
    for (i = 0; i < n - 1; i++)
        for (j = 0; j < n - 1 - i; j++)
            if (s[j][0] > s[j + 1][0]) {
                strcpy(t, s[j]);
                strcpy(s[j], s[j + 1]);
                strcpy(s[j + 1], t);
            }
    for (i = 0; i < n; i++)
        puts(s[i]);
    return 0;
}
