#include <stdio.h>

int main() {
    int n, a[110], b[210], k, i, c = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    scanf("%d", &k);
    for (i = 0; i < n; i++)
        if (a[i] < k)
            b[c++] = a[i];
    b[c++] = k;
    for (i = 0; i < n; i++)
        if (a[i] > k)
            b[c++] = a[i];
    printf("%d", b[0]);
    for (i = 1; i < c; i++)
        printf(" %d", b[i]);
    printf("\n");
    return 0;
}
