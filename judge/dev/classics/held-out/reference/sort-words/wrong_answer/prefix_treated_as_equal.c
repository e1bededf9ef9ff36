#include <stdio.h>
#include <string.h>

int bigger(char a[], char b[]) {
    int i;
    for (i = 0; a[i] != '\0' && b[i] != '\0'; i++) {
        if (a[i] > b[i])
            return 1;
        if (a[i] < b[i])
            return 0;
    }
    return 0;
}
int main() {
    char w[50][16], t[16];
    int n, i, j;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%s", w[i]);
    for (i = 0; i < n; i++)
        for (j = i + 1; j < n; j++)
            if (bigger(w[i], w[j])) {
                strcpy(t, w[i]);
                strcpy(w[i], w[j]);
                strcpy(w[j], t);
            }
    for (i = 0; i < n; i++)
        printf("%s\n", w[i]);
    return 0;
}
