#include <stdio.h>
#include <stdlib.h>

int main()
{
    char m[8][9];
    int i, j, p, q, ok;
    for (i = 0; i < 8; i++) scanf("%s", m[i]);
    for (i = 0; i < 8; i++, puts(""))
        for (j = 0; j < 8; j++) {
            ok = m[i][j] == '.';
            /* 检查每一枚棋子能不能攻击到这个格子 */
            for (p = 0; p < 8; p++)
                for (q = 0; q < 8; q++) {
                    if (m[p][q] == 'R' && (p == i || q == j)) ok = 0;
                    if (m[p][q] == 'B' && abs(p - i) == abs(q - j)) ok = 0;
                }
            printf("%d", ok);
        }
    return 0;
}
