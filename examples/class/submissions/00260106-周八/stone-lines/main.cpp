#include <iostream>
#include <string>
using namespace std;

int main() {
    int t, n;
    cin >> t;
    while (cin >> n) {
        string all, line;
        for (int i = 0; i < n; i++) { cin >> line; all += line + "#"; }
        for (char stone : string("BW")) {
            int found = 0;
            for (int gap : {1, n, n + 1, n + 2})
                for (int p = 0; p + 2 * gap < (int)all.size(); p++)
                    found += all[p] == stone && all[p + gap] == stone && all[p + 2 * gap] == stone;
            cout << found << (stone == 'B' ? " " : "\n");
        }
    }
}
