// It calls abs, which is forbidden.
#include <stdlib.h>

int distance(int a, int b) {
  return abs(a - b);
}
