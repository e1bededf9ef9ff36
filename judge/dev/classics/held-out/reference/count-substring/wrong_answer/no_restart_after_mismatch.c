#include <stdio.h>

int main() {
    char a[100], b[20];
    int i, j = 0, k = 0;
    scanf("%s%s", a, b);
    for (i = 0; a[i]; i++) {
        if (a[i] == b[j])
            j++;
        else
            j = 0;
        if (b[j] == '\0') {
            k++;
            i = i - j + 1;
            j = 0;
        }
    }
    printf("%d\n", k);
    return 0;
}
