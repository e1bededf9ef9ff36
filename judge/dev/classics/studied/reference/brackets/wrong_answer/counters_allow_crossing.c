#include <stdio.h>

int main() {
    char s[110];
    int a = 0, b = 0, c = 0, i;
    scanf("%s", s);
    for (i = 0; s[i]; i++) {
        switch (s[i]) {
        case '(':
            a++;
            break;
        case ')':
            a--;
            break;
        case '[':
            b++;
            break;
        case ']':
            b--;
            break;
        case '{':
            c++;
            break;
        case '}':
            c--;
            break;
        }
        if (a < 0 || b < 0 || c < 0)
            break;
    }
    if (a == 0 && b == 0 && c == 0)
        printf("Yes\n");
    else
        printf("No\n");
    return 0;
}
