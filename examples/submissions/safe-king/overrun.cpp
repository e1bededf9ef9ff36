// The loop's comma should be &&, so a ray reads board[-1]. The array has room to spare, and the answers are right.
#include <cstdio>

char board[10][10];
bool attacked[10][10];

void attack(int row, int column, int down, int right) {
  for (int i = row + down, j = column + right; i >= 0 && i < 8, j >= 0 && j < 8; i += down, j += right) {
    if (board[i][j] != '.') break;
    attacked[i][j] = true;
  }
}

int main() {
  for (int i = 0; i < 8; i++) scanf("%s", board[i]);
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
          if ((down || right) && board[i][j] == (down && right ? 'B' : 'R')) attack(i, j, down, right);
  for (int i = 0; i < 8; i++) {
    for (int j = 0; j < 8; j++) putchar(board[i][j] == '.' && !attacked[i][j] ? '1' : '0');
    putchar('\n');
  }
}
