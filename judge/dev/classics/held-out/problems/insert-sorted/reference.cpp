#include <iostream>
using namespace std;

int main() {
    int n, key, a[101];
    cin >> n;
    for (int i = 0; i < n; i++)
        cin >> a[i];
    cin >> key;
    int pos = n;
    while (pos > 0 && a[pos - 1] > key) {
        a[pos] = a[pos - 1];
        pos--;
    }
    a[pos] = key;
    for (int i = 0; i <= n; i++)
        cout << a[i] << (i < n ? " " : "\n");
    return 0;
}
