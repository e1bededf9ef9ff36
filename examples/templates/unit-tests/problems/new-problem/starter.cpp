class Counter {
 public:
  void add() {}
  void reset() {}
  int value() const { return -1; }
};
