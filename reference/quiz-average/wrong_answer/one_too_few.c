// The loop stops before the last score.
#include <stdio.h>

int main(void) {
  int n, score, sum = 0;
  printf("请输入次数：");
  scanf("%d", &n);
  for (int i = 1; i < n; i++) {
    printf("第%d次：", i);
    scanf("%d", &score);
    sum += score;
  }
  double average = (double)sum / n;
  printf("平均分是%.2f\n", average);
  return 0;
}
