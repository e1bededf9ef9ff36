#include <stdio.h>

int main() {
    int n, a[100], i, max = 0, sec = 0, f = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        if (a[i] > max)
            max = a[i];
        if (a[i] != a[0])
            f = 1;
    }
    for (i = 0; i < n; i++)
        if (a[i] < max && a[i] > sec)
            sec = a[i];
    if (f)
        printf("%d\n", sec);
    else
        printf("None\n");
    return 0;
}
