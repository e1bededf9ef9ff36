// reset does nothing.
class Counter {
 public:
  void add() { ++count_; }
  void reset() {}
  int value() const { return count_; }

 private:
  int count_ = 0;
};
