#include <bits/stdc++.h>
using namespace std;

int main() {
    int a, b, c, d;
    cin >> a >> b >> c >> d;
    int p = a * d + c * b;
    int q = b * d;
    int g = __gcd(abs(p), q);
    p /= g;
    q /= g;
    if (q == 1)
        cout << p << endl;
    else
        cout << p << "/" << q << endl;
    return 0;
}
