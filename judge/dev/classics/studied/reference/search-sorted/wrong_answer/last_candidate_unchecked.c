#include <stdio.h>

int main() {
    int n, a[110], x, i, pos = -1;
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    scanf("%d", &x);
    int left = 0, right = n - 1;
    while (left < right) {
        int mid = (left + right) / 2;
        if (a[mid] > x)
            right = mid - 1;
        else if (a[mid] < x)
            left = mid + 1;
        else {
            pos = mid;
            break;
        }
    }
    while (pos > 0 && a[pos - 1] == x)
        pos--;
    if (pos < 0)
        printf("Not Found\n");
    else
        printf("%d\n", pos);
    return 0;
}
