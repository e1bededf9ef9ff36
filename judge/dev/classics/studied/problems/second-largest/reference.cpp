#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int i = 0; i < n; i++)
        cin >> a[i];
    sort(a.begin(), a.end());
    int i = n - 1;
    while (i >= 0 && a[i] == a[n - 1])
        i--;
    if (i < 0)
        cout << "None" << endl;
    else
        cout << a[i] << endl;
    return 0;
}
