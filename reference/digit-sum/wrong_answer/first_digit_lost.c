// The base case returns 0 for a digit.
int digit_sum(int n) {
  if (n < 10) return 0;
  return n % 10 + digit_sum(n / 10);
}
