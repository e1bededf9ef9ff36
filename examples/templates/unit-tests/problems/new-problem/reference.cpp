class Counter {
 public:
  void add() { ++count_; }
  void reset() { count_ = 0; }
  int value() const { return count_; }

 private:
  int count_ = 0;
};
