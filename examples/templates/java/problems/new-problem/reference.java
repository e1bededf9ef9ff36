class Counter {
  private int count;

  void add() {
    count++;
  }

  void reset() {
    count = 0;
  }

  int value() {
    return count;
  }
}
