#include <stdio.h>

int main() {
    int n, a[100], k, i, p = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    scanf("%d", &k);
    for (i = 0; i < n; i++)
        if (a[i] == k) {
            p = i;
            break;
        }
    if (p)
        printf("%d\n", p);
    else
        printf("Not Found\n");
    return 0;
}
