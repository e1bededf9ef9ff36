#include <ctype.h>
#include <stdio.h>

int main() {
    char a[100], b[100];
    int i, j, k = 0;
    fgets(a, 100, stdin);
    for (i = 0; a[i]; i++)
        if (isalnum(a[i]))
            b[k++] = toupper(a[i]);
    i = 0;
    j = k - 1;
    while (i < j && b[i] == b[j]) {
        i++;
        j--;
    }
    if (i == j)
        printf("Yes\n");
    else
        printf("No\n");
    return 0;
}
