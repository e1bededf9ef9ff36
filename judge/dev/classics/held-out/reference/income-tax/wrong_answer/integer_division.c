#include <stdio.h>

int main() {
    int m;
    double s = 0;
    scanf("%d", &m);
    if (m > 30000) {
        s += (m - 30000) * 25 / 100;
        m = 30000;
    }
    if (m > 17000) {
        s += (m - 17000) * 20 / 100;
        m = 17000;
    }
    if (m > 8000) {
        s += (m - 8000) * 10 / 100;
        m = 8000;
    }
    if (m > 5000)
        s += (m - 5000) * 3 / 100;
    printf("%.2f\n", s);
    return 0;
}
