#include <bits/stdc++.h>
using namespace std;

int main() {
    string s, t;
    cin >> s >> t;
    int ans = 0;
    for (int i = 0; i <= s.size() - t.size(); i++)
        if (s.substr(i, t.size()) == t)
            ans++;
    cout << ans << endl;
    return 0;
}
