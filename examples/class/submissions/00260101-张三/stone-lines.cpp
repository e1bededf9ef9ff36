#include <bits/stdc++.h>
using namespace std;

int n;
string g[20];

char at(int r, int c) { return r < 0 || c < 0 || r >= n || c >= n ? '#' : g[r][c]; }

int main() {
    int T;
    cin >> T;
    while (T--) {
        cin >> n;
        for (int i = 0; i < n; i++) cin >> g[i];
        map<char, int> total;
        for (auto [a, b] : {pair{0, 1}, {1, 0}, {1, 1}, {1, -1}})
            for (int p = 0; p < n * n; p++) {
                int r = p / n, c = p % n;
                char s = at(r, c);
                // 只在一条线的起点计数
                if (at(r - a, c - b) != s && at(r + a, c + b) == s && at(r + 2 * a, c + 2 * b) == s) total[s]++;
            }
        cout << total['B'] << ' ' << total['W'] << '\n';
    }
}
