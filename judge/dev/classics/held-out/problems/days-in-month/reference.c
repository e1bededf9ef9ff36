#include <stdio.h>

int main(void) {
    int year, month, days;
    scanf("%d %d", &year, &month);
    switch (month) {
    case 4: case 6: case 9: case 11:
        days = 30;
        break;
    case 2:
        if ((year % 4 == 0 && year % 100 != 0) || year % 400 == 0)
            days = 29;
        else
            days = 28;
        break;
    default:
        days = 31;
    }
    printf("%d\n", days);
    return 0;
}
