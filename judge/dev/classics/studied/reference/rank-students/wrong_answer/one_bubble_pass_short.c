#include <stdio.h>
#include <string.h>

int main() {
    char nm[55][20], tmp[20];
    int sc[55], n, i, j, t;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%s%d", nm[i], &sc[i]);
    for (i = 1; i < n - 1; i++)
        for (j = 0; j < n - i; j++)
            if (sc[j] < sc[j + 1]) {
                t = sc[j];
                sc[j] = sc[j + 1];
                sc[j + 1] = t;
                strcpy(tmp, nm[j]);
                strcpy(nm[j], nm[j + 1]);
                strcpy(nm[j + 1], tmp);
            }
    for (i = 0; i < n; i++)
        printf("%s %d\n", nm[i], sc[i]);
    return 0;
}
