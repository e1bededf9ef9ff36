#include <stdio.h>
#include <string.h>

int main() {
    char s[200], best[200] = "", *p;
    fgets(s, 200, stdin);
    p = strtok(s, " ");
    while (p != NULL) {
        if (strlen(p) > strlen(best))
            strcpy(best, p);
        p = strtok(NULL, " ");
    }
    printf("%s\n", best);
    return 0;
}
