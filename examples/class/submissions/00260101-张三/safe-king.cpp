#include <bits/stdc++.h>
using namespace std;

vector<string> b(8), res(8, string(8, '1'));

void shoot(int x, int y, int dx, int dy) {
    x += dx, y += dy;
    if (min(x, y) < 0 || max(x, y) > 7 || b[x][y] != '.') return;
    res[x][y] = '0';
    shoot(x, y, dx, dy);
}

int main() {
    for (auto &row : b) cin >> row;
    for (int x = 0; x < 8; x++)
        for (int y = 0; y < 8; y++) {
            if (b[x][y] == '.') continue;
            res[x][y] = '0';
            for (int s : {-1, 1}) {
                if (b[x][y] == 'R') shoot(x, y, s, 0), shoot(x, y, 0, s);
                else shoot(x, y, s, s), shoot(x, y, s, -s);
            }
        }
    for (auto &row : res) cout << row << endl;
}
