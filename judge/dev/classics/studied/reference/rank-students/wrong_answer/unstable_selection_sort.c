#include <stdio.h>

struct stu {
    char name[20];
    int s;
} a[50], t;
int main() {
    int n, i, j, k;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%s%d", a[i].name, &a[i].s);
    for (i = 0; i < n - 1; i++) {
        k = i;
        for (j = i + 1; j < n; j++)
            if (a[j].s > a[k].s)
                k = j;
        t = a[i];
        a[i] = a[k];
        a[k] = t;
    }
    for (i = 0; i < n; i++)
        printf("%s %d\n", a[i].name, a[i].s);
    return 0;
}
