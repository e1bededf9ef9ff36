#include <stdio.h>
#include <string.h>

int main() {
    char s[100];
    int k, i;
    scanf("%[^\n]%d", s, &k);
    while (k < 0)
        k += 26;
    for (i = 0; i < strlen(s); i++)
        if (s[i] >= 'A' && s[i] <= 'z') {
            int b = s[i] >= 'a' ? 'a' : 'A';
            s[i] = (s[i] - b + k) % 26 + b;
        }
    puts(s);
    return 0;
}
