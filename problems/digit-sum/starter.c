int digit_sum(int n) {
  return 0;
}
