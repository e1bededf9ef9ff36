#include <stdio.h>

int main(void) {
    char s[100];
    int k;
    fgets(s, sizeof s, stdin);
    scanf("%d", &k);
    k = (k % 26 + 26) % 26;
    for (int i = 0; s[i] != '\0'; i++) {
        if (s[i] >= 'a' && s[i] <= 'z')
            s[i] = 'a' + (s[i] - 'a' + k) % 26;
        else if (s[i] >= 'A' && s[i] <= 'Z')
            s[i] = 'A' + (s[i] - 'A' + k) % 26;
    }
    printf("%s", s);
    return 0;
}
