#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    stack<char> k;
    for (char c : s) {
        if (c == '(' || c == '[' || c == '{')
            k.push(c);
        else if (k.empty()) {
            cout << "No" << endl;
            return 0;
        } else if (c == ')' && k.top() == '(' || c == ']' && k.top() == '[' || c == '}' && k.top() == '{')
            k.pop();
    }
    cout << (k.empty() ? "Yes" : "No") << endl;
    return 0;
}
