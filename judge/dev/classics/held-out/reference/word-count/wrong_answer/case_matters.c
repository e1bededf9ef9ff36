#include <stdio.h>
#include <string.h>

int main() {
    char w[20], t[110];
    int c = 0;
    scanf("%s", w);
    while (scanf("%s", t) != EOF)
        if (strcmp(w, t) == 0)
            c++;
    printf("%d\n", c);
    return 0;
}
