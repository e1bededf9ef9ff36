#include <ctype.h>
#include <stdio.h>
#include <string.h>

int main() {
    char w[20], s[200], t[200];
    int i, k = 0, n = 0;
    scanf("%s %[^\n]", w, s);
    for (i = 0; w[i]; i++)
        w[i] = tolower(w[i]);
    for (i = 0; s[i]; i++) {
        if (s[i] == ' ') {
            t[k] = '\0';
            if (!strcmp(t, w))
                n++;
            k = 0;
        } else
            t[k++] = tolower(s[i]);
    }
    printf("%d\n", n);
    return 0;
}
