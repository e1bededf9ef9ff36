/* Relies on a blank border, but a larger earlier board has left its stones there. */
#include <stdio.h>

char board[20][20];
int down[] = {0, 1, 1, 1}, right[] = {1, 0, 1, -1};

int main(void) {
  int t, n;
  scanf("%d", &t);
  while (t--) {
    int black = 0, white = 0;
    scanf("%d", &n);
    for (int i = 2; i < n + 2; i++) scanf("%s", board[i] + 2);
    for (int i = 2; i < n + 2; i++)
      for (int j = 2; j < n + 2; j++)
        for (int d = 0; d < 4; d++) {
          char c = board[i][j];
          if (board[i - down[d]][j - right[d]] == c) continue;
          if (board[i + down[d]][j + right[d]] != c || board[i + 2 * down[d]][j + 2 * right[d]] != c) continue;
          black += c == 'B';
          white += c == 'W';
        }
    printf("%d %d\n", black, white);
  }
  return 0;
}
