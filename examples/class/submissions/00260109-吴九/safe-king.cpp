#include <bits/stdc++.h>
using namespace std;
string s[8];
int bad[8][8];
const int X[8] = {0, 0, 1, -1, 1, 1, -1, -1}, Y[8] = {1, -1, 0, 0, 1, -1, 1, -1};
int main() {
    for (int i = 0; i <= 7; i++) cin >> s[i];
    for (int i = 0; i <= 7; i++)
        for (int j = 0; j <= 7; j++)
            if (s[i][j] != '.') {
                int first = s[i][j] == 'R' ? 0 : 4;
                for (int k = first; k < first + 4; k++)
                    for (int u = i, v = j; 0 <= u && u <= 7 && 0 <= v && v <= 7; u += X[k], v += Y[k])
                        bad[u][v] = 1;
            }
    for (int i = 0; i <= 7; i++) {
        for (int v : bad[i]) cout << 1 - v;
        cout << '\n';
    }
}
