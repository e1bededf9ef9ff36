#include <stdio.h>

int main() {
    int n, x, a = 0, b = 0, c = 0, d = 0, e = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &x);
        switch (x / 10) {
        case 9:
            a++;
            break;
        case 8:
            b++;
            break;
        case 7:
            c++;
            break;
        case 6:
            d++;
            break;
        default:
            e++;
        }
    }
    printf("%d %d %d %d %d\n", a, b, c, d, e);
    return 0;
}
