#include <stdio.h>

int main() {
    int n, leap = 0;
    scanf("%d", &n);
    if (n % 4 == 0) {
        if (n % 100 != 0)
            leap = 1;
    }
    if (leap == 1)
        printf("Yes\n");
    else
        printf("No\n");
    return 0;
}
