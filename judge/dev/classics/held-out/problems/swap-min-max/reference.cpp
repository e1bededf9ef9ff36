#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int i = 0; i < n; i++)
        cin >> a[i];
    int lo = 0;
    for (int i = 1; i < n; i++)
        if (a[i] < a[lo])
            lo = i;
    swap(a[0], a[lo]);
    int hi = 0;
    for (int i = 1; i < n; i++)
        if (a[i] > a[hi])
            hi = i;
    swap(a[n - 1], a[hi]);
    for (int i = 0; i < n; i++)
        cout << a[i] << (i + 1 < n ? " " : "\n");
    return 0;
}
