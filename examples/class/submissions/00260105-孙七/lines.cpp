#include <cstdio>

char s[16][16];
int black, white;

void walk(int n, int x, int y, int u, int v) {
    int same = 0;
    char last = '.';
    for (; x < n && y >= 0 && y < n; x += u, y += v) {
        same = s[x][y] == last ? same + 1 : 1;
        last = s[x][y];
        if (same == 3 && last == 'B') black++;
        if (same == 3 && last == 'W') white++;
    }
}

int main() {
    int cases, n;
    scanf("%d", &cases);
    while (cases-- && scanf("%d", &n)) {
        for (int k = 0; k < n; k++) scanf("%s", s[k]);
        for (int k = 0; k < n; k++) {
            walk(n, k, 0, 0, 1);
            walk(n, 0, k, 1, 0);
            walk(n, 0, k, 1, 1);
            walk(n, 0, k, 1, -1);
            if (k) walk(n, k, 0, 1, 1), walk(n, k, n - 1, 1, -1);
        }
        printf("%d %d\n", black, white);
    }
}
