#include <stdio.h>

int main(void) {
    int income;
    double tax;
    scanf("%d", &income);
    if (income <= 5000)
        tax = 0;
    else if (income <= 8000)
        tax = (income - 5000) * 0.03;
    else if (income <= 17000)
        tax = 90 + (income - 8000) * 0.10;
    else if (income <= 30000)
        tax = 990 + (income - 17000) * 0.20;
    else
        tax = 3590 + (income - 30000) * 0.25;
    printf("%.2f\n", tax);
    return 0;
}
