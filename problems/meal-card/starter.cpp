class MealCard {
 public:
  int balance() const { return -1; }
  void top_up(int amount) {}
  bool pay(int price) { return false; }
};
