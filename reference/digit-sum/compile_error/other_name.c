// The function has another name.
int digitsum(int n) {
  return n < 10 ? n : n % 10 + digitsum(n / 10);
}
