class Counter {
  private int count;

  void add() {
    count++;
  }

  void reset() {
    count = 1;
  }

  int value() {
    return count;
  }
}
