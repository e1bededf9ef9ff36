#include <iostream>
#include <set>
using namespace std;

int main() {
    set<int> rows, cols, sums, diffs;
    char piece;
    for (int k = 0; cin >> piece; k++) {
        if (piece == 'R') { rows.insert(k / 8); cols.insert(k % 8); }
        if (piece == 'B') { sums.insert(k / 8 + k % 8); diffs.insert(k / 8 - k % 8); }
    }
    for (int r = 0; r != 8; r++) {
        for (int c = 0; c != 8; c++)
            cout << !(rows.count(r) + cols.count(c) + sums.count(r + c) + diffs.count(r - c));
        cout << "\n";
    }
}
