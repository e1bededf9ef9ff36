/* Walls off the top and the left, and forgets that a larger earlier board lies below and to the right. */
#include <stdio.h>

int board[21][21];

int flood(int x, int y) {
  int point = board[x][y];
  board[x][y] = 2;
  if (point != 1) return point == 0;
  return flood(x - 1, y) + flood(x + 1, y) + flood(x, y - 1) + flood(x, y + 1);
}

int main(void) {
  int n, x, y;
  for (int i = 0; i < 21; i++)
    for (int j = 0; j < 21; j++) board[i][j] = 2;
  while (scanf("%d", &n) == 1) {
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= n; j++) scanf("%d", &board[i][j]);
    scanf("%d %d", &x, &y);
    board[x][y] = 1;
    printf("%d\n", flood(x, y));
  }
  return 0;
}
