class Counter {
  void add() {}

  void reset() {}

  int value() {
    return 0;
  }
}
