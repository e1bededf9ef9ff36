int distance(int a, int b) {
  return 0;
}
