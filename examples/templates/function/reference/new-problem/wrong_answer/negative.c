// The result is negative if b is the greater.
int distance(int a, int b) {
  return a - b;
}
