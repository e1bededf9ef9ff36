#include <stdio.h>

int main() {
    int a, b, c, t;
    scanf("%d%d%d", &a, &b, &c);
    t = a * 60 + b + c;
    a = t / 60 % 24;
    b = t % 60;
    printf("%02d:%02d\n", a, b);
    return 0;
}
