#include <stdio.h>

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (file == NULL) return 1;
  int lines = 0;
  for (int each = fgetc(file); each != EOF; each = fgetc(file)) lines += each == '\n';
  printf("%d\n", lines);
  fclose(file);
  return 0;
}
