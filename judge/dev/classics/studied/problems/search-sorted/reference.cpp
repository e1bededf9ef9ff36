#include <iostream>
using namespace std;

int main() {
    int n, key, a[100];
    cin >> n;
    for (int i = 0; i < n; i++)
        cin >> a[i];
    cin >> key;
    int low = 0, high = n - 1, answer = -1;
    while (low <= high) {
        int mid = (low + high) / 2;
        if (a[mid] == key)
            answer = mid;
        if (a[mid] >= key)
            high = mid - 1;
        else
            low = mid + 1;
    }
    if (answer == -1)
        cout << "Not Found" << endl;
    else
        cout << answer << endl;
    return 0;
}
