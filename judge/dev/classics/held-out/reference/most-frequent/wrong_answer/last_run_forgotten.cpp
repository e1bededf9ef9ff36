#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, a[105];
    cin >> n;
    for (int i = 0; i < n; i++)
        cin >> a[i];
    sort(a, a + n);
    int run = 1, best = 1, val = a[0];
    for (int i = 1; i < n; i++) {
        if (a[i] == a[i - 1])
            run++;
        else {
            if (run > best) {
                best = run;
                val = a[i - 1];
            }
            run = 1;
        }
    }
    cout << val << " " << best << endl;
    return 0;
}
