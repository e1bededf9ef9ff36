#include <bits/stdc++.h>
using namespace std;

int main() {
    int m, n;
    bool none = true;
    cin >> m >> n;
    for (int i = m; i <= n; i++) {
        int s = 0;
        for (int j = 1; j * 2 <= i; j++)
            if (i % j == 0) {
                s += j;
                if (s == i) {
                    cout << i << endl;
                    none = false;
                }
            }
    }
    if (none)
        cout << "None" << endl;
    return 0;
}
