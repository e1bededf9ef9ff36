#include <stdio.h>

int main() {
    char a[110], b[210];
    int i, k = 0, c = 1;
    scanf("%s", a);
    for (i = 0; a[i]; i++) {
        if (a[i] == a[i + 1])
            c++;
        else {
            if (c > 1)
                b[k++] = c + '0';
            b[k++] = a[i];
            c = 1;
        }
    }
    b[k] = '\0';
    puts(b);
    return 0;
}
