/* Walks along every lane of the board, and counts a run when it reaches three. */
#include <stdio.h>

int main(void) {
  static const int down[] = {0, 1, 1, 1}, right[] = {1, 0, 1, -1};
  char board[15][16];
  int boards, n;
  scanf("%d", &boards);
  while (boards-- && scanf("%d", &n) == 1) {
    int black = 0, white = 0;
    for (int i = 0; i < n; i++) scanf("%s", board[i]);
    for (int d = 0; d < 4; d++) {
      int run[15][15];
      for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
          int r = i - down[d], c = j - right[d];
          run[i][j] = r >= 0 && c >= 0 && c < n && board[r][c] == board[i][j] ? run[r][c] + 1 : 1;
          black += run[i][j] == 3 && board[i][j] == 'B';
          white += run[i][j] == 3 && board[i][j] == 'W';
        }
    }
    printf("%d %d\n", black, white);
  }
  return 0;
}
