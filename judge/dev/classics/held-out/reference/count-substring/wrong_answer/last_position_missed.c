#include <stdio.h>
#include <string.h>

int main() {
    char s[100], t[20];
    int i, j, n, m, c = 0;
    scanf("%s%s", s, t);
    n = strlen(s);
    m = strlen(t);
    for (i = 0; i < n - m; i++) {
        for (j = 0; j < m; j++)
            if (s[i + j] != t[j])
                break;
        if (j == m)
            c++;
    }
    printf("%d\n", c);
    return 0;
}
