#include <stdio.h>

int main() {
    char s[110], st[110] = {0};
    int i, top = 0, ok = 1;
    scanf("%s", s);
    for (i = 0; s[i] && ok; i++) {
        if (s[i] == '(')
            st[++top] = ')';
        else if (s[i] == '[')
            st[++top] = ']';
        else if (s[i] == '{')
            st[++top] = '}';
        else if (top > 0 && st[top] == s[i])
            top--;
        else
            ok = 0;
    }
    puts(ok ? "Yes" : "No");
    return 0;
}
