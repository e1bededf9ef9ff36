#include <ctype.h>
#include <stdio.h>

int main() {
    char a[20], b[110];
    int i, num = 0;
    scanf("%s", a);
    while (scanf("%s", b) == 1) {
        for (i = 0; a[i] != '\0'; i++)
            if (toupper(a[i]) != toupper(b[i]))
                break;
        if (a[i] == '\0')
            num++;
    }
    printf("%d\n", num);
    return 0;
}
